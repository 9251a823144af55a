import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';

type Violations = Awaited<ReturnType<AxeBuilder['analyze']>>['violations'];

const fromBuilder = createRequire(createRequire(import.meta.url).resolve('@axe-core/playwright'));
const AXE_SOURCE = readFileSync(fromBuilder.resolve('axe-core/axe.min.js'), 'utf8');

/** What axe finds with all of its default rules. */
export async function violationsOn(page: Page): Promise<Violations> {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE_SOURCE);
  // The builder would load axe for each look, and again in a new tab, which only a page with frames needs.
  const { violations } = await new AxeBuilder({ page, axeSource: ';' })
    .setLegacyMode()
    // Every rule still runs. The nodes that pass are not described.
    .options({ resultTypes: ['violations'] })
    .analyze();
  return violations;
}
