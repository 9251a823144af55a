/** The cheap first pass. Every form contains a cue, so a line with none needs no further look. */

const SYMBOLS = '✖✘×✕›';
/** Plain text of at least four characters each, separated by `|`. */
export const CUES = [
  'ailed|ailing|ailure|FAIL| fail|(fail)|cancelled |interrupted|not ok |Aborted|remained pending',
  'assed|PASSED|assing|# pass|ℹ pass|ucceeded|uccessful|SUCCE|congratulations|OK (|[OK]|ok  |test in |tests in ',
  '0 pass|1 pass|2 pass|3 pass|4 pass|5 pass|6 pass|7 pass|8 pass|9 pass',
  '0 err|1 err|2 err|3 err|4 err|5 err|6 err|7 err|8 err|9 err',
  'ERROR|ERR_|ERR!|rror:|error[|Error(s)|error TS|error  |: error |error -|error •|[error]|npm error|] Error |Errors ',
  'error during|rror occurred|ation error|nhandled |Startup Error|AssertionError|Exception during|uncaught ex',
  ' found|Found |o such |No rule |No module |ot exist|t find |ot recognized|issing script|t cd to|t open ',
  'Not a directory|no matches|ot match any|requireStack|while loading|Jest: |Node.js v|Assertions: |rspec ',
  '  [ |. [ |s [ |x [ |X [ |F [ |E [ |00%]| -1:|timed out',
  '.go:|.py:|.pyi:|warning -|warning •| issues|Checked |Oops!|Oh no!|Prettier code|offense',
  'eformat|already formatted|formatting...|left unchanged|fixable|No fixes|target(s)|Build complete|build stopped',
  'Done in |built in |compiled with|prerender|server-rendered|worker exited|compilation terminated',
].flatMap((row) => row.split('|'));

// Cues are looked up by a hash of their last four characters. That is three times as fast as one regular expression.
const roll = (window: number, code: number): number => (window << 8) | (code & 0xff);
const slotOf = (window: number): number => Math.imul(window, 0x9e3779b1) >>> 16;

const isTaken = new Uint8Array(1 << 16);
const cuesIn = new Map<number, string[]>();
for (const cue of CUES) {
  const slot = slotOf([...cue].reduce((window, char) => roll(window, char.charCodeAt(0)), 0));
  isTaken[slot] = 1;
  cuesIn.set(slot, [...(cuesIn.get(slot) ?? []), cue]);
}

/** The index of the last character of the first cue at or after `from`, or -1. */
export function findCue(text: string, from = 0): number {
  let window = 0;
  for (let index = from; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x7f && SYMBOLS.includes(text.charAt(index))) return index;
    window = roll(window, code);
    const slot = slotOf(window);
    if (!isTaken[slot]) continue;
    for (const cue of cuesIn.get(slot)!) if (text.endsWith(cue, index + 1)) return index;
  }
  return -1;
}

/** Whether a line with a cue passes `test`. The other lines are never even cut out of the text. */
export function someCuedLine(text: string, test: (line: string) => boolean): boolean {
  for (let cue = findCue(text); cue >= 0;) {
    const newline = text.indexOf('\n', cue);
    const end = newline < 0 ? text.length : newline;
    if (test(text.slice(text.lastIndexOf('\n', cue) + 1, end))) return true;
    cue = findCue(text, end);
  }
  return false;
}
