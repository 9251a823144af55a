/** Text from logs stays text in a terminal: it cannot move the cursor, set the title or reverse a line. */
export function printableLines(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

/** The same on one line. A spreadsheet may start a cell at a tab, so a word joiner keeps a formula from following one. */
export function printable(text: string): string {
  return printableLines(text)
    .replace(/\n+/g, ' ')
    .replace(/\t(?= *[=+\-@＝＋－＠])/g, '\t\u2060');
}

/** JSON leaves these control characters as they are, and a terminal would act on them. Phrases are for the page. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value, (key, field: unknown) => (key === 'phrase' ? undefined : field), 2).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
