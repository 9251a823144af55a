import clsx from 'clsx';
import { memo, type ReactNode } from 'react';
import { blocksOf, type Block, type Line } from '@/lib/markdown/blocks';
import { spansOf, type Span } from '@/lib/markdown/spans';
import { Code } from './code';

const TAB_SIZE = 4;
const LINE_STYLES = { plain: undefined, heading: 'font-semibold', quote: 'text-muted' };
const BOX = 'my-1 rounded-md bg-sunken p-2 font-mono text-xs';

/** Text that an agent or a person wrote, with none of its characters lost. HTML and images stay text. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="leading-5 wrap-anywhere whitespace-pre-wrap" style={{ tabSize: TAB_SIZE }}>
      {blocksOf(text).map((block, index) => (
        <BlockView key={index} block={block} />
      ))}
    </div>
  );
});

function BlockView({ block }: { block: Block }): ReactNode {
  const linesAs = (tag: 'p' | 'li', lines: Line[]): ReactNode =>
    lines.map((line, index) => <LineView key={index} tag={tag} line={line} />);
  switch (block.kind) {
    case 'lines':
      return linesAs('p', block.lines);
    case 'bullets':
      return <ul>{linesAs('li', block.lines)}</ul>;
    case 'numbers':
      return <ol>{linesAs('li', block.lines)}</ol>;
    case 'table':
      return <pre className={clsx(BOX, 'whitespace-pre-wrap')}>{block.rows.join('\n')}</pre>;
    case 'fence':
      return (
        <figure className={BOX}>
          {block.info && <figcaption className="mb-1 text-muted">{block.info}</figcaption>}
          <pre className="whitespace-pre-wrap">{block.rows.join('\n')}</pre>
        </figure>
      );
  }
}

/** The marker that was typed hangs before the text, where a list would draw one of its own. */
function LineView({ tag: Tag, line: { lead, text, kind } }: { tag: 'p' | 'li'; line: Line }): ReactNode {
  const width = `min(${lead.replaceAll('\t', ' '.repeat(TAB_SIZE)).length}ch, 12rem)`;
  return (
    <Tag
      className={clsx('min-h-2', LINE_STYLES[kind])}
      style={lead ? { paddingLeft: width, textIndent: `calc(-1 * ${width})` } : undefined}
    >
      {lead && (
        <span
          className="inline-block text-right indent-0 whitespace-break-spaces text-muted"
          style={{ minWidth: width }}
        >
          {lead}
        </span>
      )}
      <Spans spans={spansOf(text)} />
    </Tag>
  );
}

function Spans({ spans }: { spans: Span[] }): ReactNode {
  return spans.map((span, index) => {
    switch (span.kind) {
      case 'text':
        return span.text;
      case 'code':
        return <Code key={index}>{span.text}</Code>;
      case 'bold':
        return (
          <strong key={index} className="font-semibold">
            <Spans spans={span.spans} />
          </strong>
        );
      case 'link':
        return (
          <a key={index} href={span.text} target="_blank" rel="noreferrer" className="text-accent underline">
            {span.text}
          </a>
        );
    }
  });
}
