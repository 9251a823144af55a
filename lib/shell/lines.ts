/** A line of output, reduced to what it takes to tell whether an `echo` printed it. */

export interface Line {
  /** A hash of its words, with every number left out. */
  shape: number;
  /** Whether its last number is 0, or it ends in PowerShell's `True`. */
  endsInSuccess: boolean;
}

export function lineOf(text: string): Line {
  const line = text
    .trim()
    .replace(/\bTrue$/, '0')
    .replace(/\bFalse$/, '1');
  return { shape: hashOf(line.replace(/-?\d+/g, '#')), endsInSuccess: /(?<!\d)0\D*$/.test(line) };
}

export function hashOf(text: string): number {
  let hash = 0;
  for (const character of text) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) | 0;
  return hash;
}
