const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
export type Colour = keyof typeof COLOURS;

/** `util.styleText` does this, but follows NO_COLOR only from Node 22. */
export function paint(colour: Colour, text: string): string {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? !/^(?:0|false)$/.test(FORCE_COLOR) : process.stdout.isTTY && TERM !== 'dumb';
  return wanted && !NO_COLOR ? `\u001b[${COLOURS[colour]}m${text}\u001b[0m` : text;
}

/** A Chinese character takes two columns. */
export function padColumns(text: string, columns: number): string {
  return text.padEnd(columns - (text.match(/\p{Script=Han}/gu)?.length ?? 0));
}
