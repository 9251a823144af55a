/** The entry point of the npm scripts. It installs the dependencies first, so each works on a fresh clone. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { run, step, StepError } from './steps.mjs';

const INSTALL_STAMP = 'node_modules/.installed-lockfile';

// Exiting, unlike dying of the signal, runs the handlers that stop our child processes.
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

// npm runs us through a shell, which dies of a signal that is sent to npm alone, and does not pass it on.
const parent = process.ppid;
setInterval(() => {
  try {
    process.kill(parent, 0);
  } catch {
    process.exit(1);
  }
}, 250).unref();

function lockfileHash() {
  return createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
}

async function installDependencies() {
  const lockfile = lockfileHash();
  if (existsSync(INSTALL_STAMP) && readFileSync(INSTALL_STAMP, 'utf8') === lockfile) return;
  // Without `--ignore-scripts`, npm would run `prepare`, and so this file again.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--global=false', '--no-audit', '--no-fund'];
  const npm = process.env.npm_execpath;
  // npm answers any gentler signal by finishing its work and then undoing it, which takes half a minute.
  const options = /** @type {const} */ ({ killWith: 'SIGKILL' });
  await step('Installing the dependencies', () =>
    npm?.endsWith('npm-cli.js') ? run(process.execPath, [npm, ...args], options) : run('npm', args, options),
  );
  writeFileSync(INSTALL_STAMP, lockfile);
}

/** npm links its temporary clone into the global folder, deletes the clone, and reports success. */
function refuseGlobalInstallFromGit() {
  if (process.env.npm_config_global !== 'true' || !process.cwd().includes('_cacache')) return;
  throw new StepError(
    'npm cannot install a package that needs a build globally from git. Run `npm pack` with the same URL, and then `npm install -g` with the tarball that it makes.',
  );
}

try {
  const [command, ...args] = process.argv.slice(2);
  if (command === 'prepare') refuseGlobalInstallFromGit();
  // Unless it is packing, npm runs `prepare` straight after it has installed the dependencies itself.
  const justInstalled =
    command === 'prepare' &&
    !['pack', 'publish'].includes(process.env.npm_command ?? '') &&
    existsSync('node_modules/tsx');
  if (justInstalled) writeFileSync(INSTALL_STAMP, lockfileHash());
  await installDependencies();
  const { register } = await import('tsx/esm/api');
  register();
  const { main } = await import(`./commands/${command}.ts`);
  await main(args);
} catch (error) {
  console.error(error instanceof StepError ? `\n${error.message}` : error);
  process.exit(1);
}
