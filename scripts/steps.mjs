/** Runs long steps with progress. It has no dependencies, because its first job is to install them. */
import { spawn } from 'node:child_process';

const QUIET_PROGRESS_MS = 10_000;

/** A failure whose message is all that the user needs. */
export class StepError extends Error {}

/**
 * Shows `title` with the time that has passed, until `work` ends.
 * @template T
 * @param {string} title
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function step(title, work) {
  const started = Date.now();
  const line = () => `${title}… ${Math.round((Date.now() - started) / 1000)}s`;
  const { isTTY } = process.stderr;
  process.stderr.write(isTTY ? `${title}…` : `${title}…\n`);
  const show = () => process.stderr.write(isTTY ? `\r${line()}` : `${line()}\n`);
  const ticker = setInterval(show, isTTY ? 1000 : QUIET_PROGRESS_MS);
  try {
    return await work();
  } finally {
    clearInterval(ticker);
    if (isTTY) process.stderr.write(`\r${line()}\n`);
  }
}

/**
 * Runs a program to its end. Unless it is `visible`, its output is shown only if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {{ cwd?: string, env?: Record<string, string | undefined>, visible?: boolean, killWith?: NodeJS.Signals }} [options]
 * @returns {Promise<string>} its standard output
 */
export function run(command, args, { cwd, env, visible = false, killWith } = {}) {
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: visible ? 'inherit' : ['ignore', 'pipe', 'pipe'],
  });
  killOnExit(child, killWith);
  let printed = '';
  let complaints = '';
  child.stdout?.setEncoding('utf8').on('data', (chunk) => (printed += chunk));
  child.stderr?.setEncoding('utf8').on('data', (chunk) => (complaints += chunk));
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code) => {
      if (code === 0) resolve(printed);
      else
        reject(new StepError(`\`${[command, ...args].join(' ')}\` failed.\n${printed}${complaints}`.trim()));
    });
  });
}

/** @type {Map<import('node:child_process').ChildProcess, NodeJS.Signals>} */
const children = new Map();
process.on('exit', () => children.forEach((signal, child) => child.kill(signal)));

/**
 * @param {import('node:child_process').ChildProcess} child
 * @param {NodeJS.Signals} [signal]
 */
export function killOnExit(child, signal = 'SIGTERM') {
  children.set(child, signal);
  child.on('exit', () => children.delete(child));
}

/**
 * Runs a script of a package in `node_modules`.
 * @param {string} script
 * @param {string[]} args
 * @param {Parameters<typeof run>[2]} [options]
 */
export function tool(script, args, options) {
  return run(process.execPath, [`node_modules/${script}`, ...args], options);
}
