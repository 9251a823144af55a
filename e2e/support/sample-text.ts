/** Seeded code and prose that compress as real ones do. Both come from a locked dependency's source. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from 'remeda';

const SOURCE_FOLDER = 'node_modules/eslint/lib/rules';
/** Many of dsh's users write Chinese, and text that is not ASCII is slower to decode. */
const CHINESE = '先运行测试，再检查改动是否超出了写入范围。';

const corpus = once(() => {
  const code = readdirSync(SOURCE_FOLDER)
    .filter((name) => name.endsWith('.js'))
    .sort()
    .flatMap((name) => readFileSync(join(SOURCE_FOLDER, name), 'utf8').split('\n'));
  const sentences = code.flatMap((line) => /^\s*(?:\*|\/\/) ([A-Za-z].{30,})$/.exec(line)?.[1] ?? []);
  return { code, sentences };
});

export class SampleText {
  constructor(private seed: number) {}

  /** From `least` to `most`, inclusive. */
  int(least: number, most: number): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return least + Math.floor((this.seed / 2 ** 32) * (most - least + 1));
  }

  uuid(): string {
    const hex = (digits: number): string =>
      Array.from({ length: digits }, () => this.int(0, 15).toString(16)).join('');
    return [8, 4, 4, 4, 12].map(hex).join('-');
  }

  codeLines(count: number): string[] {
    const { code } = corpus();
    const start = this.int(0, code.length - count);
    return code.slice(start, start + count);
  }

  prose(sentenceCount: number): string {
    const { sentences } = corpus();
    return Array.from({ length: sentenceCount }, () =>
      this.int(1, 40) === 1 ? CHINESE : sentences[this.int(0, sentences.length - 1)],
    ).join(' ');
  }
}
