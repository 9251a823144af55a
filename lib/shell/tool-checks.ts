/** The check that a known tool runs, by its name or by its verb. */
import { canonical, CHECK_MODE, FORMATTERS, kindOfTool, kindOfVerb } from './known-checks';
import type { Check } from './model';
import { checkOf, VALUED } from './selection';
import { anyOf, firstOperand, pathIn } from './words';

const NOT_A_RUN = anyOf(
  'init list install uninstall version help clean cache config linters rule completion format fmt',
);
/** For these, `-v` alone is a verbose run. For the rest it asks for the version. */
const VERBOSE = anyOf('pytest py\\.test unittest nose2 tox nox prove behave ninja ginkgo');
const DESCRIBES_ITSELF = anyOf('ctest:-N tox:-[la]v? nox:-l');
const FORMAT_CHECK = anyOf('prettier:-[cl] pint:--test');
const PARSES_ONLY = anyOf('node:--check node:-c (?:ba)?sh:-n php:-l ruby:-c perl:-c');

export function toolCheck(program: string, given: string[], start: string): Check | undefined {
  const movesTo = program === 'go' && given[0] === '-C' ? given[1] : undefined;
  const args = given.slice(movesTo ? 2 : 0).filter((arg, index) => index > 0 || !/^\+|^xtask$/.test(arg));
  const folder = pathIn(start, movesTo ?? '.');
  const at = firstOperand(args, program === 'xcodebuild' ? /^-[a-z]/ : VALUED);
  const verb = args[at] ?? '';
  const rest = args.toSpliced(at, /^(?:run|discover)$/.test(args[at + 1] ?? '') ? 2 : 1);
  const has = (option: RegExp): boolean => args.some((arg) => option.test(`${program}:${arg}`));

  const formats = FORMATTERS.test(program) || /^(?:fmt|format)$/.test(verb);
  const isMode = (arg: string): boolean => CHECK_MODE.test(arg) || FORMAT_CHECK.test(`${program}:${arg}`);
  if (formats && args.some(isMode))
    return checkOf(
      program,
      'format',
      'lint',
      (FORMATTERS.test(program) ? args : rest).filter((arg) => !isMode(arg)),
      folder,
    );
  const ofVerb = kindOfVerb(program, verb);
  if (ofVerb) return checkOf(program, canonical(verb), ofVerb, rest, folder);
  if (program === 'cmake' && args[0] === '--build')
    return checkOf(program, 'build', 'build', args.slice(1), folder);
  if (/^(?:node|tsx)$/.test(program) && args.slice(0, at).includes('--test'))
    return checkOf(
      'node',
      'test',
      'test',
      args.filter((arg) => arg !== '--test'),
      folder,
    );
  if (PARSES_ONLY.test(`${program}:${args[0]}`))
    return checkOf(program, 'check', 'build', args.slice(1), folder);

  const kind = kindOfTool(program);
  const asksVersion =
    args.length === 1 && /^-(?:v|vV|version)$/.test(args[0] ?? '') && !VERBOSE.test(program);
  if (!kind || NOT_A_RUN.test(verb) || asksVersion || has(DESCRIBES_ITSELF)) return undefined;
  return checkOf(
    canonical(program),
    '',
    kind,
    /^(?:run|discover|analy[sz]e)$/.test(verb) ? rest : args,
    folder,
  );
}
