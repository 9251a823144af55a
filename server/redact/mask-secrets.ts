/** Masks what looks like a secret. People paste keys into prompts, and agents repeat them. */
import { MASK } from '@/lib/team/edits';
import { chineseLabels } from './chinese-labels';
import { cueScan } from './cue-scan';
import { addressCredentials, headerCredentials } from './http-credentials';
import { keyFormats } from './key-formats';
import { namedValues } from './named-values';
import { keyLines, privateKeys } from './private-keys';
import type { Span } from './spans';
import { callPasswords, pipedPasswords, sqlPasswords, toolArguments } from './tool-arguments';
import { yamlBlocks } from './yaml-blocks';

const findersFor = cueScan([
  keyFormats,
  privateKeys,
  namedValues,
  chineseLabels,
  yamlBlocks,
  ...addressCredentials,
  headerCredentials,
  toolArguments,
  pipedPasswords,
  sqlPasswords,
  callPasswords,
]);

/** A mask can change how its neighbours read. The limit keeps a text that was made for it from taking a pass per secret. */
const MAX_PASSES = 4;

export function maskSecrets(text: string): string {
  return maskWith(text, () => MASK);
}

/** For a text whose lines are numbered. A secret that spans lines leaves them empty. */
export function maskKeepingLines(text: string): string {
  return maskWith(text, (secret) => MASK + secret.replace(/[^\n]+/g, ''));
}

function maskWith(text: string, maskFor: (secret: string) => string): string {
  let masked = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const spans = secretsIn(masked);
    if (spans.length === 0) break;
    masked = withheld(masked, spans, maskFor);
  }
  return masked;
}

function secretsIn(text: string): Span[] {
  let spans = keyLines(text);
  for (const { find } of findersFor(text)) spans = spans.concat(find(text));
  return spans;
}

/** Spans that overlap become one mask. */
function withheld(text: string, spans: Span[], maskFor: (secret: string) => string): string {
  const joined: Span[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  const parts = joined.map(
    ({ start, end }, at) => text.slice(joined[at - 1]?.end, start) + maskFor(text.slice(start, end)),
  );
  return parts.join('') + text.slice(joined.at(-1)?.end);
}
