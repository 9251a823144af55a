/** Text from logs stays text in a terminal: it cannot move the cursor, set the title or reverse a line. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n]+/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}
