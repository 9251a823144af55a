/**
 * Says in one pass which finders have a cue in a text. Nearly all text has none, and a regular expression
 * with as many alternatives takes several times longer to find that out.
 */
import type { Finder } from './spans';

/** Five bits of each of three characters. They are the same for a capital and a small letter. */
const BITS = 5;
const CHARACTERS = 1 << BITS;
const SLOTS = CHARACTERS ** 3;

const shifted = (slot: number, code: number): number =>
  ((slot << BITS) | (code & (CHARACTERS - 1))) & (SLOTS - 1);

export function cueScan(finders: Finder[]): (text: string) => Finder[] {
  const isTaken = new Uint8Array(SLOTS);
  const cuesBySlot = new Map<number, { cue: string; finder: Finder }[]>();
  for (const finder of finders)
    for (const cue of finder.cues)
      for (const slot of slotsOf(cue)) {
        isTaken[slot] = 1;
        cuesBySlot.set(slot, [...(cuesBySlot.get(slot) ?? []), { cue, finder }]);
      }

  return (text) => {
    const cued: Finder[] = [];
    let slot = 0;
    // One step past the end, for a cue of two characters.
    for (let index = 0; index <= text.length; index++) {
      slot = shifted(slot, index < text.length ? text.charCodeAt(index) : 0);
      if (isTaken[slot] === 0 || index < 2) continue;
      for (const { cue, finder } of cuesBySlot.get(slot) ?? [])
        if (standsAt(text, index - 2, cue) && !cued.includes(finder)) cued.push(finder);
    }
    return cued;
  };
}

/** Any character may follow a cue of two. */
function slotsOf(cue: string): number[] {
  const start = shifted(shifted(0, cue.charCodeAt(0)), cue.charCodeAt(1));
  const thirds = cue.length > 2 ? [cue.charCodeAt(2)] : [...Array(CHARACTERS).keys()];
  return thirds.map((code) => shifted(start, code));
}

function standsAt(text: string, start: number, cue: string): boolean {
  const CASE_BIT = 32;
  for (let index = 0; index < cue.length; index++)
    if ((text.charCodeAt(start + index) | CASE_BIT) !== (cue.charCodeAt(index) | CASE_BIT)) return false;
  return true;
}
