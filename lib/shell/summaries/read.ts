/** Reads what runners and compilers say of their own runs in the output of a command. */

import type { Summary } from './model';

const FORMS: [RegExp, Summary][] = [
  [/^ +(?:Tests|Test Files) {2}\d+ failed/m, { passed: false, tool: 'vitest', kind: 'test' }],
  [/^ +Tests {2}[1-9]\d* passed/m, { passed: true, tool: 'vitest', kind: 'test' }],
  [/^(?:=+ )?[1-9]\d* failed.* in [\d.]+s/m, { passed: false, tool: 'pytest', kind: 'test' }],
  [/^(?:=+ )?[1-9]\d* passed in [\d.]+s/m, { passed: true, tool: 'pytest', kind: 'test' }],
  [/^\S+\(\d+,\d+\): error TS\d+: /m, { passed: false, tool: 'tsc', kind: 'types' }],
];

/** The distinct summaries in `output`. */
export function readSummaries(output: string): Summary[] {
  return FORMS.filter(([form]) => form.test(output)).map(([, summary]) => summary);
}
