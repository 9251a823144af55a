import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/*.spec.ts'];

/** Imports point one way: app → components → lib ← server. The plugin shares only its contracts. */
function mayNotImport(files, ...patterns) {
  const outOfFolder = { regex: '^\\.\\./', message: 'Import from another folder by its @/ path.' };
  return {
    files,
    ignores: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns: [outOfFolder, ...patterns] }] },
  };
}
const ONE_WAY = 'Imports point one way: see docs/architecture.md.';
const layers = (...names) => ({
  regex: `^@/(${[...names, 'demo', 'e2e', 'rig', 'scripts'].join('|')})/`,
  message: ONE_WAY,
});
const node = { regex: '^node:', message: 'This code also runs in the browser.' };
const pluginInternals = {
  regex: '^@/plugin/(?!contract$|recording-folder$)',
  message: 'Only the contracts are shared.',
};
const router = { regex: '^@/server/routers/app$', allowTypeImports: true };

/** The folders inside each top folder, lowest first. */
const ORDER = {
  lib: 'i18n markdown shell session team audit',
  server: 'redact bridge logs records sources teams alerts actions review setup auth routers http cli',
  components:
    'ui api state alerts shell facts diff evidence actions attention task audit board roster graph scopes timeline neighbours teams pages',
};

/** Each folder may import only those before it, so one that is not listed cannot be imported at all. */
function inOrder(top, ...patterns) {
  const folders = ORDER[top].split(' ');
  const upTo = (count) => ({
    regex: `^@/${top}/(?!(?:${folders.slice(0, count).join('|')})/)[^/]+/`,
    message: ONE_WAY,
  });
  return [
    mayNotImport([`${top}/**`], ...patterns),
    ...folders.map((folder, at) => mayNotImport([`${top}/${folder}/**`], upTo(at + 1), ...patterns)),
  ];
}

/** Words that reach a page without `t` or `rich`: as JSX text, or as a string that is a child or a spoken attribute. */
function bareText() {
  const words = '/[A-Za-z]{2}/';
  const path = '[value=/^[.]\\S+$/]';
  const attribute =
    'JSXAttribute[name.name=/^(aria-label|title|placeholder|label|hint|alt|eyebrow|submitLabel)$/]';
  const shown = `:matches(JSXElement, JSXFragment, ${attribute}) > JSXExpressionContainer`;
  const branch = ':matches(ConditionalExpression, LogicalExpression)';
  const parents = [attribute, shown, `${shown} > ${branch}`, `${shown} > ${branch} > ${branch}`];
  const strings = parents.flatMap((parent) => [
    `${parent} > Literal[value=${words}]:not(${path})`,
    `${parent} > TemplateLiteral > TemplateElement[value.raw=${words}]`,
  ]);
  return [`JSXText[value=${words}]`, ...strings].map((selector) => ({
    selector,
    message: 'Give these words to t() or rich(): see docs/architecture.md.',
  }));
}

export default defineConfig(
  globalIgnores(['.next', 'dist', 'next-env.d.ts', 'out', 'test-results']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['components/**', 'plugin/panel/client/**'], extends: [reactHooks.configs.flat.recommended] },
  { files: ['{app,components}/**/*.tsx'], rules: { 'no-restricted-syntax': ['error', ...bareText()] } },
  // The type checker reads these too, and knows Node's globals.
  { files: ['scripts/*.mjs'], rules: { 'no-undef': 'off' } },
  {
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  mayNotImport(['app/**'], layers('server', 'plugin')),
  inOrder('components', layers('app', 'plugin', 'server(?!/routers/app$)'), router, node),
  inOrder('lib', layers('app', 'components', 'server', 'plugin'), node),
  inOrder('server', layers('app', 'components'), pluginInternals),
  mayNotImport(['demo/**'], { regex: '^@/e2e/', message: ONE_WAY }),
  mayNotImport(['plugin/**'], {
    regex: '^@/(?!plugin/|lib/(?:overdue|panel|recording|private-files|quiet-tools)$)',
    message: 'The plugin stands alone.',
  }),
);
