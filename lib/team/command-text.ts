/** The parts of a shell command's text. It is only ever read, so a rough reading is enough. */

/** The operator with its delimiter, the rest of that line, and then the body. */
const HEREDOC =
  /((?<!<)<<-?[ \t]*\\?(['"]?)([A-Za-z_][\w-]*)\2)([^\n]{0,1000})\n([\s\S]*?)(?:(?:^|\n)[ \t]*\3\r?(?=\n|$)|$)/g;

/** A here-document's body is the content of a file, whatever it looks like. */
export function withoutHeredocs(command: string): string {
  return command.replace(HEREDOC, '$4');
}

export function rewriteHeredocs(command: string, rewrite: (body: string) => string): string {
  return command.replace(
    HEREDOC,
    (_whole, operator: string, _quote, delimiter: string, rest: string, body: string) =>
      `${operator}${rest}\n${rewrite(body)}\n${delimiter}`,
  );
}

/** The simple commands, without comments. One that is handed to `sh -c` counts as if it stood by itself. */
export function stepsIn(command: string): string[] {
  const plain = withoutHeredocs(command)
    .replace(/\\\r?\n/g, ' ')
    .replace(/\b(?:ba|z)?sh\s+-\w*c\s+(?:"([^"]*)"|'([^']*)')/g, ';$1$2;');
  return [...plain.matchAll(/\s*#.*|((?:"[^"]*"|'[^']*'|>&|[^;&|()\n])+)/g)].flatMap(
    ([, step]) => step?.replace(/\s#[^"']*$/, '').trim() || [],
  );
}
