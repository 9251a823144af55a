/**
 * Says in one pass which finders have a cue in a text. Nearly all text has none, and a regular expression
 * with as many alternatives takes several times longer to find that out.
 */
import type { Finder } from './spans';

/** A slot is the last five bits of each of three characters, which a capital shares with its small letter. */
const SLOTS = 0x8000;
const shifted = (slot: number, code: number): number => ((slot << 5) | (code & 0x1f)) & 0x7fff;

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
    for (let at = nextTaken(isTaken, text, 0); at >= 0; at = nextTaken(isTaken, text, at + 1))
      for (const { cue, finder } of cuesBySlot.get(slotAt(text, at)) ?? [])
        if (!cued.includes(finder) && standsAt(text, at, cue)) cued.push(finder);
    return cued;
  };
}

/** The hot loop, apart so that nothing else is compiled into it. A cue of two characters may end the text. */
function nextTaken(isTaken: Uint8Array, text: string, from: number): number {
  const { length } = text;
  if (from + 2 > length) return -1;
  let slot = shifted(text.charCodeAt(from), text.charCodeAt(from + 1));
  for (let index = from + 2; index < length; index++) {
    slot = shifted(slot, text.charCodeAt(index));
    if (isTaken[slot] === 1) return index - 2;
  }
  return isTaken[shifted(slot, 0)] === 1 ? length - 2 : -1;
}

function slotAt(text: string, start: number): number {
  const third = start + 2 < text.length ? text.charCodeAt(start + 2) : 0;
  return shifted(shifted(text.charCodeAt(start), text.charCodeAt(start + 1)), third);
}

/** Any character may follow a cue of two. */
function slotsOf(cue: string): number[] {
  if (cue.length > 2) return [slotAt(cue, 0)];
  return Array.from({ length: 0x20 }, (_, third) => slotAt(cue, 0) | third);
}

function standsAt(text: string, start: number, cue: string): boolean {
  const CASE_BIT = 32;
  for (let index = 0; index < cue.length; index++)
    if ((text.charCodeAt(start + index) | CASE_BIT) !== (cue.charCodeAt(index) | CASE_BIT)) return false;
  return true;
}
