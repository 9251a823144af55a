import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { StepError } from '@/scripts/steps.mjs';

/** Waits for a process to print something that matches. If it exits first, its output is the error. */
export function waitForOutput(child: ChildProcess, pattern: RegExp): Promise<RegExpExecArray> {
  let output = '';
  return new Promise((resolve, reject) => {
    const streams = [child.stdout, child.stderr];
    const onData = (chunk: string): void => {
      output += chunk;
      const match = pattern.exec(output);
      if (!match) return;
      // The streams keep flowing, so the process never blocks on a full pipe.
      for (const stream of streams) stream?.off('data', onData);
      resolve(match);
    };
    for (const stream of streams) stream?.setEncoding('utf8').on('data', onData);
    child.on('error', reject).on('close', () => reject(new StepError(output.trim())));
  });
}

export async function stopProcess(child: ChildProcess | undefined, signal: NodeJS.Signals): Promise<void> {
  if (!child || child.exitCode !== null || child.signalCode !== null) return;
  const exited = once(child, 'exit');
  child.kill(signal);
  await exited;
}
