/** The files that a step changes, where its program and its arguments say which. */
import { cmdletEdits } from './cmdlets';
import { gitEffects } from './git';
import type { Edit, Effects } from './model';
import { editsOf, transfer, type Reader } from './transfers';
import { otherWrites, patched } from './unlisted-writes';
import { anyOf, programName, splitOptions } from './words';

const all =
  (how: Edit['how'], valued?: string): Reader =>
  (args) =>
    editsOf(how, splitOptions(args, valued ? anyOf(valued) : undefined).operands);

/** The program's text is its first operand, unless an option gives it. */
const inPlace =
  (flag: RegExp, script: RegExp, otherwise?: Edit[]): Reader =>
  (given) => {
    // On macOS the backup's suffix is a word of its own.
    const args = given.filter(
      (arg, at) => !(given[at - 1] === '-i' && /^(?:|\.\w+)$/.test(arg) && at < given.length - 1),
    );
    const { operands, has } = splitOptions(args, script);
    return has(flag) ? editsOf('edit', operands.slice(has(script) ? 0 : 1)) : otherwise;
  };

const awk: Reader = (args) => {
  const { operands, valueOf, has } = splitOptions(args, anyOf('-[ivfF]'));
  if (valueOf(/^-i$/) === 'inplace') return editsOf('edit', operands.slice(has(/^-f$/) ? 0 : 1));
  return /print[^;}]*>|system\(/.test(operands[0] ?? '') ? undefined : [];
};

const optionTarget =
  (name: string): Reader =>
  (args) => {
    const target = splitOptions(args, anyOf(name)).valueOf(anyOf(name));
    return editsOf('edit', target && target !== '-' ? [target] : []);
  };

const READERS: [programs: RegExp, Reader][] = [
  [anyOf('rm unlink shred trash rimraf'), all('removal')],
  [anyOf('mv'), transfer(true)],
  [anyOf('cp ln install rsync scp'), transfer(false)],
  [anyOf('tee sponge'), all('output')],
  [anyOf('touch truncate'), all('edit', '-[drts] --size')],
  [anyOf('dos2unix unix2dos ed'), all('edit')],
  [
    anyOf('g?sed'),
    inPlace(/^(?:-[nErsuz]*i.*|--in-place)$/, anyOf('-[nErsuzi]*[ef] --expression --file'), []),
  ],
  [anyOf('perl ruby'), inPlace(/^-[\dplnaw]*i/, anyOf('-[\\dplnawi]*[eE]'))],
  [anyOf('yq'), inPlace(/^(?:-i|--inplace)$/, anyOf('--from-file'), [])],
  [anyOf('g?awk mawk'), awk],
  [anyOf('sd'), (args) => editsOf('edit', splitOptions(args).operands.slice(2))],
  [
    anyOf('dd'),
    (args) =>
      editsOf(
        'edit',
        args.flatMap((arg) => /^of=(.+)/.exec(arg)?.[1] ?? []),
      ),
  ],
  [anyOf('curl sort'), optionTarget('-[a-zA-Z]*o --output')],
];

/** Paths are as they were written. `input` is what a here-document feeds to the step. */
export function effectsOf(words: readonly string[], isPowerShell: boolean, input?: string): Effects {
  const [path = '', ...args] = words;
  const program = programName(path);
  if (args.length === 1 && /^(?:--help|--version)$/.test(args[0] ?? '')) return {};
  if (program === 'git')
    return args[0] === 'apply' && input && args.length < 3 && !args.includes('--check')
      ? patched(input)
      : gitEffects(args);
  const edits =
    (isPowerShell ? cmdletEdits(program, args) : undefined) ??
    READERS.find(([programs]) => programs.test(program))?.[1](args);
  return edits ? { edits } : otherWrites(program, args, input);
}
