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
  let masked = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const spans = secretsIn(masked);
    if (spans.length === 0) break;
    masked = withheld(masked, spans);
  }
  return masked;
}

function secretsIn(text: string): Span[] {
  let spans = keyLines(text);
  for (const { find } of findersFor(text)) spans = spans.concat(find(text));
  return spans;
}

/** Spans that overlap become one mask. */
function withheld(text: string, spans: Span[]): string {
  let masked = '';
  let shownFrom = 0;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= shownFrom) masked += text.slice(shownFrom, start) + MASK;
    shownFrom = Math.max(shownFrom, end);
  }
  return masked + text.slice(shownFrom);
}
