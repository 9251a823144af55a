import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { anyText, unescapeHtml } from '@/e2e/support/any-text';
import { Markdown } from './markdown';

/** A browser drops the line break that React adds at the start of a `pre`. */
const htmlOf = (text) =>
  renderToStaticMarkup(createElement(Markdown, { text })).replace(/(<pre[^>]*>)\n/g, '$1');
const shownBy = (html) =>
  unescapeHtml(html.replace(/<\/(?:p|li|pre)>(?=.*<(?:p|li|pre)\b)/gs, '\n').replace(/<[^>]*>/g, ''));
const contentsOf = (tag, text) =>
  [...htmlOf(text).matchAll(new RegExp(`<${tag}\\b[^>]*>(.*?)</${tag}>`, 'gs'))].map(([, html]) =>
    shownBy(html),
  );

const FENCE = '[ \\t]*(?:`{3,}|~~~)';
/** The characters that an element may stand for. Every other character has to be on the page. */
const STANDS_FOR = {
  code: '`+',
  '/code': '`+',
  strong: '\\*\\*',
  '/strong': '\\*\\*',
  figure: `${FENCE}[ \\t]*`,
  '/figcaption': '\\n',
  '/figure': `${FENCE}[ \\t]*\\n`,
  '/p': '\\n',
  '/li': '\\n',
  '/pre': '\\n',
};

/** Matches the texts that would look like `html`. */
function sourcesOf(html) {
  const pattern = html
    .replace(/(<figure[^>]*>)(?!<figcaption)/g, '$1</figcaption>')
    .replace(/<(\/?\w+)[^>]*>|[^<]+/g, (part, tag) =>
      tag ? (STANDS_FOR[tag] ?? '') : unescapeHtml(part).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'),
    );
  return new RegExp(`^${pattern}$`);
}

test('no character is lost, added or moved, but for the marks around code and bold', () => {
  fc.assert(
    fc.property(fc.oneof(anyText, fc.string({ unit: 'grapheme' })), (text) => {
      const html = htmlOf(text);
      expect(`${text}\n`).toMatch(sourcesOf(html));
      expect(html).not.toMatch(/<(?!\/?(?:div|p|ul|ol|li|span|code|strong|a|pre|figure|figcaption)[ >])/);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([
  'pkg/__init__.py and __all__',
  'src/**/*.ts and lib/**/*.js',
  '**/a/** **.ts **b**/c **d**.ts',
  'f(**args, **more) 2**3**4 a ** b ** c',
  'a * b * c and *.ts, *.js and _private_',
  'C:\\a\\_b\\.env \\\\server\\x \\* \\`a\\` line\\',
  '[Owner]: billing',
  '&amp; &#35; &copy;',
  '[text](https://a.example/b "title") [ref][1] <https://a.example>',
  '![alt](https://a.example/a.png)',
  '<b>bold</b> <!-- hidden --> <script>a</script>',
  '2. two\n2. two again\n007) seven',
  '# comment #\n#!/bin/sh',
  '- removed\n+ added\n* starred\n> quoted',
  'Title\n===\nPart\n---\n***',
  'top\n    indented\n\ttabbed  twice',
  '| a | b\\|c |\n|---|:-:|\n| `d` | **e** | extra |',
  '```sh\nnever closed',
  'it`s and that`s, now=`date`',
])('%j is shown as it is', (text) => {
  expect(shownBy(htmlOf(text))).toBe(text);
});

test('plainly meant formatting is shown as such', () => {
  const text =
    '**Goal:** fix `a*b*c`, ``a`b`` (**all `**` of it**). 这是**重点**内容\n- one\n  - two\n3. three';
  expect(contentsOf('strong', text)).toEqual(['Goal:', 'all ** of it', '重点']);
  expect(contentsOf('code', text)).toEqual(['a*b*c', 'a`b', '**']);
  expect(contentsOf('ul', text)).toEqual(['- one\n  - two']);
  expect(contentsOf('ol', text)).toEqual(['3. three']);
});

test('a fence keeps its info string, and whatever is inside it', () => {
  const text = '````md title="a"\r\n```\r\n  **b** `c`\r\n```\r\n````';
  expect(contentsOf('figcaption', text)).toEqual(['md title="a"']);
  expect(contentsOf('pre', text)).toEqual(['```\n  **b** `c`\n```']);
});

test('only a web address is a link, and it shows where it leads', () => {
  const text =
    '[a](javascript:alert(1)) [b](https://a.example/b_(c)). See https://a.example/d, or（https://a.example/e）。';
  const addresses = ['https://a.example/b_(c)', 'https://a.example/d', 'https://a.example/e'];
  expect(contentsOf('a', text)).toEqual(addresses);
  expect([...htmlOf(text).matchAll(/href="([^"]*)"/g)].map(([, href]) => href)).toEqual(addresses);
});
