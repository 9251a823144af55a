/** Random text for property tests, dense with whatever Markdown and HTML give a meaning to. */
import fc from 'fast-check';

const PIECES = [
  ...'*_`~\\#-+=>|<&[]()!:."\'/@$ \t\n',
  ...['a', 'word', '字', '😀', '2', '\n', '\n', '\n\n', ' ', '    ', '**', '__', '``', '~~'],
  ...[
    '**bold**',
    '`code`',
    '\n```\n',
    '\n```ts title="a"\n',
    '\n~~~\n',
    '\n- ',
    '\n+ ',
    '\n  * ',
    '\n2. ',
    '\n7) ',
  ],
  ...[
    '\n# ',
    '\n> ',
    '\n---\n',
    '\n===\n',
    '\n| a | b |\n|---|:-:|\n',
    '\n[Owner]: billing\n',
    '[^1]',
    '- [x] ',
  ],
  ...[
    '&amp;',
    '&#35;',
    '<b>',
    '<br>',
    '<!-- c -->',
    '<https://a.example>',
    'https://a.example/_b_',
    'www.a.example',
  ],
  ...[
    '[text](/to "title")',
    '![alt](/a.png)',
    'pkg/__init__.py',
    'src/**/*.ts',
    'C:\\a\\_b\\.env',
    '\\\\server\\x',
  ],
];

export const anyText: fc.Arbitrary<string> = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 24, size: 'max' })
  .map((pieces) => pieces.join(''));

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"' };

export function unescapeHtml(html: string): string {
  return html.replace(/&(?:#x(\w+)|(\w+));/g, (entity, hex: string | undefined, name: string) =>
    hex === undefined ? (ENTITIES[name] ?? entity) : String.fromCodePoint(parseInt(hex, 16)),
  );
}
