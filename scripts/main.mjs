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

async function installDependencies() {
  const lockfile = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
  if (existsSync(INSTALL_STAMP) && readFileSync(INSTALL_STAMP, 'utf8') === lockfile) return;
  const args = ['ci', '--include=dev', '--no-audit', '--no-fund'];
  const npm = process.env.npm_execpath;
  // npm answers any gentler signal by finishing its work and then undoing it, which takes half a minute.
  const options = /** @type {const} */ ({ killWith: 'SIGKILL' });
  await step('Installing the dependencies', () =>
    npm?.endsWith('npm-cli.js') ? run(process.execPath, [npm, ...args], options) : run('npm', args, options),
  );
  writeFileSync(INSTALL_STAMP, lockfile);
}

try {
  await installDependencies();
  const { register } = await import('tsx/esm/api');
  register();
  const [command, ...args] = process.argv.slice(2);
  const { main } = await import(`./commands/${command}.ts`);
  await main(args);
} catch (error) {
  console.error(error instanceof StepError ? `\n${error.message}` : error);
  process.exit(1);
}
