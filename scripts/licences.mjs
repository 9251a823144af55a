/** The licence notices of the libraries whose code the build takes along. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';

const NOTICE_FILE = /^(?:licen[cs]e|copying|notice)(?:[.-](?:md|txt|mit|bsd))*$/i;
const VENDORED_BY_NEXT = 'node_modules/next/dist/compiled';

/**
 * @param {string[]} files
 * @returns {string[]} the folders of the packages that hold them
 */
export function packagesIn(files) {
  return files.flatMap(
    (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/@]+(?=\/)/.exec(file.replaceAll('\\', '/'))?.[0] ?? [],
  );
}

/** Next does not say what it has bundled, so the app's imports are followed a second time. */
export async function packagesBehindApp() {
  const { metafile } = await build({
    entryPoints: ['app/**/*.tsx'],
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['next'],
    loader: { '.css': 'empty' },
    outdir: 'unwritten',
    write: false,
    metafile: true,
    logLevel: 'error',
  });
  const vendored = filesUnder(VENDORED_BY_NEXT)
    .filter((file) => file.endsWith('LICENSE'))
    .map((file) => dirname(join(VENDORED_BY_NEXT, file)).replaceAll('\\', '/'));
  return [
    ...packagesIn(Object.keys(metafile.inputs)),
    ...vendored,
    // What Next adds to the pages by itself.
    ...['next', 'react-dom', '@swc/helpers', 'tailwindcss'].map((name) => `node_modules/${name}`),
  ];
}

/**
 * Each distinct notice once, under the packages that it covers.
 * @param {string[]} folders
 */
export function licenceNotices(folders) {
  /** @type {Map<string, string[]>} */
  const packagesByNotice = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const notice = noticeOf(folder);
    const name = folder.replace(/^.*node_modules\//, '');
    packagesByNotice.set(notice, [...(packagesByNotice.get(notice) ?? []), name]);
  }
  const sections = [...packagesByNotice].map(([notice, names]) => `${names.join('\n')}\n\n${notice}`);
  return `${['This build holds code from these packages.', ...sections].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}

/** @param {string} folder */
function noticeOf(folder) {
  const read = (/** @type {string} */ name) => readFileSync(join(folder, name), 'utf8').trim();
  const files = readdirSync(folder).filter((name) => NOTICE_FILE.test(name));
  if (files.length > 0) return files.map(read).join('\n\n');

  // Some packages state their licence only in their manifest and their README.
  const { license, author } = JSON.parse(read('package.json'));
  if (!license) throw new Error(`${folder} states no licence, so it cannot be shipped.`);
  const section = existsSync(join(folder, 'README.md')) && /^#+ Licen[cs]e\b(.*)/ims.exec(read('README.md'));
  return [`Licence: ${license}`, author && `Author: ${author.name ?? author}`, section && section[1]?.trim()]
    .filter(Boolean)
    .join('\n');
}

/** @param {string} folder */
function filesUnder(folder) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' });
}
