/** `npm run check`: everything that needs no build, no browser and no dsh. */
import { step, tool } from '../steps.mjs';

export async function main(): Promise<void> {
  await step('Checking the lint rules, the types, the formatting and for dead code', () =>
    Promise.all([
      tool('eslint/bin/eslint.js', ['--max-warnings', '0', '.']),
      tool('typescript/bin/tsc', [])
        .then(() => tool('prettier/bin/prettier.cjs', ['--check', '.']))
        .then(() => tool('knip/bin/knip.js', [])),
    ]),
  );
  await tool('vitest/vitest.mjs', ['run'], { visible: true });
}
