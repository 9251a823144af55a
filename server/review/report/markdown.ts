/** Writes a report's tree as Markdown for a pull request. */
import escapeHtml from 'escape-html';
import type { BlockContent, Text } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { defaultHandlers, toMarkdown, type Handle } from 'mdast-util-to-markdown';
import { printable } from '@/server/printable';
import type { Block } from './nodes';

/** GitHub notifies whoever `@name` is, and links `#1`, even when they are escaped. A word joiner stops both. */
function inert(text: string): string {
  return text.replace(/(?<!\w)(@(?=\w)|#(?=\d))/g, '$1\u2060');
}

/** Needs no escape anywhere. Most cells are such names and times, and the library tries dozens of patterns on each. */
const PLAIN_WORDS = /^[\p{L}\d](?:[\p{L}\d ,:;-]*[\p{L}\d])?$/u;

const asEntity = (character: string): string => `&#${character.charCodeAt(0)};`;

/** A table's row has to stay on one line, so a line break is a tag. */
const markdownText: Handle = (node: Text, parent, state, info) => {
  if (PLAIN_WORDS.test(node.value)) return node.value;
  const lines = inert(node.value)
    .split('\n')
    .map((value, index, { length }) =>
      defaultHandlers.text({ type: 'text', value }, parent, state, {
        ...info,
        before: index === 0 ? info.before : '>',
        after: index === length - 1 ? info.after : '<',
      }),
    );
  let text = lines.join('<br>');
  // White space at the edge of a cell would be taken for padding.
  if (parent?.children[0] === node) text = text.replace(/^[ \t]/, asEntity);
  if (parent?.children.at(-1) === node) text = text.replace(/[ \t]$/, asEntity);
  return text;
};

export function markdownOf(blocks: Block[]): string {
  const children = blocks.flatMap((block): BlockContent[] =>
    block.type === 'fold'
      ? [
          {
            type: 'html',
            value: `<details><summary>${escapeHtml(inert(printable(block.summary)))}</summary>`,
          },
          ...block.children,
          { type: 'html', value: '</details>' },
        ]
      : [block],
  );
  const extensions = [gfmToMarkdown({ tablePipeAlign: false })];
  return toMarkdown(
    { type: 'root', children },
    { extensions, bullet: '-', handlers: { text: markdownText } },
  );
}
