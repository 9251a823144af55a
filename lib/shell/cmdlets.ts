/** The files that PowerShell's own commands change, under their aliases and those of `cmd`. */
import { dirname } from 'pathe';
import type { Edit } from './model';
import { editsOf, transferred } from './transfers';
import { anyOf, asPattern, LIST_SEPARATOR, UNKNOWN } from './words';

const SWITCH = anyOf(
  '-f(?:o|orce)? -r(?:e|ec|ecurse|f)? -fr -append -nonewline -noclobber -passthru -verbose -confirm -whatif -usebasicparsing',
  'i',
);

interface Parameters {
  /** A named parameter's values, or else those of the next positional one. A pipe can give them too. */
  next: (name: RegExp) => string[];
  named: (name: RegExp) => string[] | undefined;
  rest: () => string[];
}

function parametersOf(args: readonly string[]): Parameters {
  const positional: string[][] = [];
  const given: [string, string[]][] = [];
  const valuesOf = (arg = ''): string[] => arg.split(LIST_SEPARATOR).map(asPattern);
  for (let at = 0; at < args.length; at += 1) {
    const [, name, value] = /^(-[a-z]+)(?::([\s\S]*))?$/i.exec(args[at] ?? '') ?? [];
    if (name) given.push([name, valuesOf(value ?? (SWITCH.test(name) ? '' : args[(at += 1)]))]);
    else if (!/^\/[a-z]$/i.test(args[at] ?? '')) positional.push(valuesOf(args[at]));
  }
  const named = (wanted: RegExp): string[] | undefined => given.find(([name]) => wanted.test(name))?.[1];
  return {
    named,
    rest: () => positional.flat(),
    next: (name) => named(name) ?? positional.shift() ?? [UNKNOWN],
  };
}

const PATH = anyOf('-path -literalpath -lp -filepath', 'i');

function transfer({ next }: Parameters, moves: boolean): Edit[] {
  return transferred(next(PATH), next(/^-dest/i)[0] ?? '', moves);
}

const READERS: [programs: RegExp, (parameters: Parameters) => Edit[]][] = [
  [
    anyOf('set-content add-content ac clear-content clc export-csv io\\.file::(?:write|append|save)\\w*'),
    ({ next }) => editsOf('edit', next(PATH)),
  ],
  [anyOf('out-file'), ({ next }) => editsOf('output', next(PATH))],
  [anyOf('tee-object tee'), ({ next, named }) => editsOf('output', named(/^-variable$/i) ? [] : next(PATH))],
  [
    anyOf('remove-item ri rm del erase rd rmdir io\\.file::delete'),
    ({ next, rest }) => editsOf('removal', [...next(PATH), ...rest()]),
  ],
  [anyOf('move-item mi mv move io\\.file::move'), (parameters) => transfer(parameters, true)],
  [anyOf('copy-item cpi cp copy xcopy io\\.file::copy'), (parameters) => transfer(parameters, false)],
  [
    anyOf('rename-item rni ren'),
    ({ next }) => {
      const [[path = ''], [name = '']] = [next(PATH), next(/^-newname$/i)];
      return [...editsOf('removal', [path]), ...editsOf('edit', [`${dirname(path)}/${name}`])];
    },
  ],
  [
    anyOf('new-item ni'),
    ({ next, named }) => {
      if (/^d/i.test(named(/^-(?:item)?type$/i)?.[0] ?? '')) return [];
      const name = named(/^-name$/i)?.[0];
      const paths = next(PATH);
      return editsOf(
        'edit',
        name ? paths.map((folder) => `${folder === UNKNOWN ? '.' : folder}/${name}`) : paths,
      );
    },
  ],
  [
    anyOf('invoke-webrequest iwr invoke-restmethod irm'),
    ({ named }) => editsOf('edit', named(/^-outfile$/i) ?? []),
  ],
];

export function cmdletEdits(program: string, args: readonly string[]): Edit[] | undefined {
  const read = READERS.find(([programs]) => programs.test(program))?.[1];
  if (!read) return undefined;
  const parameters = parametersOf(args);
  // Settings and the registry are drives too.
  return parameters.named(/^-whatif$/i) ? [] : read(parameters).filter(({ path }) => !/^\w{2,}:/.test(path));
}
