/** Writes a report's tree as a page to send or to print. */
import escapeHtml from 'escape-html';
import { toHtml } from 'hast-util-to-html';
import type { BlockContent, Text } from 'mdast';
import { defaultHandlers, toHast, type Handlers } from 'mdast-util-to-hast';
import { currentLocale, LANGUAGE_TAGS } from '@/lib/i18n/locale';
import { printable } from '@/server/printable';
import { heading, type Block } from './nodes';

const LINE_CLASSES: Record<string, string[]> = { '+': ['added'], '-': ['removed'] };

const HTML_HANDLERS: Handlers = {
  // The library's own handlers drop the white space around a line break.
  text: (_state, { value }: Text) =>
    value
      .split(/(\n)/)
      .map((part) =>
        part === '\n'
          ? { type: 'element', tagName: 'br', properties: {}, children: [] }
          : { type: 'text', value: part },
      ),
  code: (state, node: Extract<BlockContent, { type: 'code' }>) =>
    node.lang !== 'diff'
      ? defaultHandlers.code(state, node)
      : {
          type: 'element',
          tagName: 'pre',
          properties: { className: ['diff'] },
          children: node.value.split('\n').map((line) => ({
            type: 'element',
            tagName: 'span',
            properties: { className: LINE_CLASSES[line.charAt(0)] },
            children: [{ type: 'text', value: `${line}\n` }],
          })),
        },
};

const STYLE = `
@page { margin: 16mm 14mm; @bottom-right { content: counter(page) ' / ' counter(pages); font: 8pt system-ui } }
html { color: #16181d; background: #fff; font: 13px/1.45 system-ui, 'PingFang SC', 'Microsoft YaHei', sans-serif }
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.6rem; margin: 3rem 0 .5rem } h1:first-child { margin-top: 0 }
h2 { font-size: 1.2rem; margin: 2rem 0 .5rem }
h3 { font-size: 1.05rem; margin: 1.75rem 0 .5rem; padding-top: .75rem; border-top: 2px solid #c6cad0 }
h4 { font-size: 1rem; margin: 1rem 0 .25rem }
ul { margin: .5rem 0; padding-left: 1.25rem }
table { width: 100%; border-collapse: collapse; font-size: .92rem }
th, td { padding: .25rem .75rem .25rem 0; border-bottom: 1px solid #e4e6e9; text-align: left; vertical-align: top; min-width: 5.8em }
td, li, p { white-space: pre-wrap; tab-size: 4 }
th { color: #626873; font-weight: 500; white-space: nowrap }
code, pre { font: .88rem/1.45 ui-monospace, Menlo, Consolas, monospace }
pre { margin: .4rem 0; padding: .4rem .6rem; border-radius: 4px; background: #f6f7f8; white-space: pre-wrap; tab-size: 4 }
.language-text { font: 1rem/1.45 system-ui, sans-serif }
.diff { padding: .3rem 0; print-color-adjust: exact } .diff span { display: block; padding: 0 .6rem }
.added { background: #dff3e6 } .removed { background: #fbe3e3 }
strong { font-weight: 600 } .info { color: #626873 } .accepted { color: #177a43 }
.error { color: #c02a2a } .warning, .changes-requested { color: #8f5600 }
@media screen and (max-width: 40rem) { table { display: block; overflow-x: auto } }
h1, h2, h3, h4 { break-after: avoid } tr { break-inside: avoid }
@media print { html { font-size: 9pt } body { max-width: none; margin: 0; padding: 0 } h1:not(:first-child) { break-before: page } }
`;

/** One file with no script, which loads nothing. */
export function htmlOf(title: string, blocks: Block[]): string {
  const children = blocks.flatMap((block) =>
    block.type === 'fold' ? [heading(3, block.summary), ...block.children] : block,
  );
  return `<!doctype html>
<html lang="${LANGUAGE_TAGS[currentLocale()]}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeHtml(printable(title))}</title>
<style>${STYLE}</style>
<main>${toHtml(toHast({ type: 'root', children }, { handlers: HTML_HANDLERS }))}</main>
</html>
`;
}
