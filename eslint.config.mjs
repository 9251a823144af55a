import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/*.spec.ts'];

/** Imports point one way: app → components → lib ← server. The plugin shares only its wire contract. */
function mayNotImport(files, ...patterns) {
  const outOfFolder = { regex: '^\\.\\./', message: 'Import from another folder by its @/ path.' };
  return {
    files,
    ignores: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns: [outOfFolder, ...patterns] }] },
  };
}
const layers = (...names) => ({
  regex: `^@/(${[...names, 'e2e', 'scripts'].join('|')})/`,
  message: 'Imports point one way: see docs/architecture.md.',
});
const node = { regex: '^node:', message: 'This code also runs in the browser.' };
const pluginInternals = { regex: '^@/plugin/(?!contract$)', message: 'Only the wire contract is shared.' };
const router = { regex: '^@/server/routers/app$', allowTypeImports: true };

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
  globalIgnores(['.next', 'dist', 'next-env.d.ts', 'test-results']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['components/**'], extends: [reactHooks.configs.flat.recommended] },
  { files: ['{app,components}/**/*.tsx'], rules: { 'no-restricted-syntax': ['error', ...bareText()] } },
  // The type checker reads these too, and knows Node's globals.
  { files: ['scripts/*.mjs'], rules: { 'no-undef': 'off' } },
  {
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  mayNotImport(['app/**'], layers('server', 'plugin')),
  mayNotImport(['app/api/**'], layers('components', 'plugin')),
  mayNotImport(['components/**'], layers('app', 'plugin', 'server(?!/routers/app$)'), router, node),
  mayNotImport(['lib/**'], layers('app', 'components', 'server', 'plugin'), node),
  mayNotImport(['server/**'], layers('app', 'components'), pluginInternals),
  mayNotImport(['plugin/**'], { regex: '^@/', message: 'The plugin stands alone.' }),
);
