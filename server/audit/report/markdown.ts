/** Writes a report's tree as Markdown for a pull request. */
import escapeHtml from 'escape-html';
import type { BlockContent } from 'mdast';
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

const markdownText: Handle = ({ value }: { value: string }, ...rest) =>
  PLAIN_WORDS.test(value) ? value : defaultHandlers.text({ type: 'text', value: inert(value) }, ...rest);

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
