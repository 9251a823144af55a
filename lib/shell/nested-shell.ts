/** A command that hands a script to another shell, as `bash -c` and `cmd /c` do. */
import type { Shell } from './syntax';
import { programName } from './words';

export interface NestedScript {
  shell: Shell;
  source: string;
  /** Its shell's options, such as `-e`. */
  options: string[];
}

export function nestedScript(
  [path = '', ...args]: readonly string[],
  input?: string,
): NestedScript | undefined {
  const program = programName(path);
  if (program === 'eval') return { shell: 'bash', source: args.join(' '), options: [] };
  if (/^(?:ba|z|da|k)?sh$/.test(program)) {
    const at = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg));
    const readsInput = args.every((arg) => /^-|^pipefail$/.test(arg)) && !args.includes('-n');
    const source = at >= 0 ? args[at + 1] : readsInput ? input : undefined;
    return source === undefined
      ? undefined
      : { shell: 'bash', source, options: at >= 0 ? args.slice(0, at + 1) : args };
  }
  // What agents hand to `cmd` reads the same as PowerShell, backslashes included.
  const flag = program === 'cmd' ? /^\/\/?c$/i : /^(?:pwsh|powershell)$/.test(program) && /^-c(?:ommand)?$/i;
  const at = flag ? args.findIndex((arg) => flag.test(arg)) : -1;
  if (at < 0) return undefined;
  const source = args.slice(at + 1).join(' ');
  return { shell: 'pwsh', source: program === 'cmd' ? source.replace(/ & /g, ' ; ') : source, options: [] };
}
