/** Ways to cut a long text, each with a mark where it was cut. Mask first, or half a secret may be left over. */

export function startOf(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

export function endOf(text: string, length: number): string {
  return text.length > length ? `…${text.slice(-length)}` : text;
}

export function bothEndsOf(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length / 2)}\n…\n${text.slice(-length / 2)}` : text;
}
