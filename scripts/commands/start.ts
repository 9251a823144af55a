/** `npm start`: the CLI, on a current build. */
import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { killOnExit } from '../steps.mjs';
import { ensureBuilt } from './build';

export async function main(args: string[]): Promise<void> {
  await ensureBuilt();
  // npm runs a script from the project's root, but a relative path means the folder that the user is in.
  const cli = spawn(process.execPath, [resolve('dist/cli.js'), ...args], {
    cwd: process.env.INIT_CWD,
    stdio: 'inherit',
  });
  killOnExit(cli);
  cli.on('exit', (code) => process.exit(code ?? 1));
}
