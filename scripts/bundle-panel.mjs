/** Builds what dsh Web loads: a plain script that registers a module under the name of its package. */
import { build } from 'esbuild';

/**
 * @param {string} packageName
 * @returns {Promise<string>}
 */
export async function bundlePanel(packageName) {
  const { outputFiles } = await build({
    entryPoints: ['plugin/panel/client/index.ts'],
    bundle: true,
    format: 'cjs',
    target: 'es2022',
    // dsh Web supplies its own React.
    external: ['react'],
    logLevel: 'warning',
    write: false,
  });
  return `window.__ModuleLoader__?.load?.({ id: ${JSON.stringify(packageName)}, factory(require) {
const module = { exports: {} };
try {
${outputFiles.map(({ text }) => text).join('')}
return module.exports;
} catch (error) {
  console.warn('dsh-team-dashboard panel:', error);
  return { apply() {} };
}
} });
`;
}
