/** What has been gathered so far while a command line is read, and where in it the reader stands. */
import type { Layout } from './contents';
import type { Flow } from './flow';
import type { Step } from './model';
import type { Utterance } from './other-output';
import type { Piped } from './piped';
import type { Scope } from './scope';
import type { Shell, Span, Syntax } from './syntax';

export interface Context {
  reading: Reading;
  shell: Shell;
  scope: Scope;
  source: string;
  /** Where a span of `source` lies in the whole command. */
  place: (span: Span) => Span;
  /** `set -e` does not apply here. */
  isCondition?: boolean;
  /** What the stage before it hands over. */
  piped?: Piped;
  /** Reads a part of the source, or with none all of it. A simple command can hold either. */
  flowOf: (node: Syntax | undefined, context: Context) => Flow;
}

export const SUCCESS: Flow = { op: 'status', of: 'success' };

/** In PowerShell, a function or a script block succeeds whatever the programs in it exit with. */
export function called(body: Flow, shell: Shell): Flow {
  const call: Flow = { op: 'call', body };
  return shell === 'bash' ? call : { op: 'list', items: [call, SUCCESS] };
}

const SOURCE_FILE = /(?:^|\/)(?:src|lib|app)\//;

/** Far past what agents write. Loops and functions can make a short text long. */
const MAX_COMMANDS = 1000;

export class Reading {
  readonly steps: Step[] = [];
  readonly utterances = new Map<Step, Utterance>();
  readonly layout: Layout = { passages: [], documents: [], ends: [] };
  broken?: true;
  /** What the last step would hand to a pipe. */
  piped: Piped = {};
  private commandCount = 0;

  countCommand(): void {
    if ((this.commandCount += 1) > MAX_COMMANDS) throw new RangeError('Too many commands.');
  }

  stepsOf(read: () => Flow): [Flow, Step[]] {
    const start = this.steps.length;
    return [read(), this.steps.slice(start)];
  }

  /** Reads commands whose text all goes to the same files. If one is a check, those files are its log. */
  joined(read: () => Flow): Flow {
    const start = this.layout.passages.length;
    const [flow, steps] = this.stepsOf(read);
    const passages = this.layout.passages.splice(start);
    this.layout.passages.push({
      spans: passages.flatMap(({ spans }) => spans),
      files: passages.flatMap(({ files }) => files),
      writes: passages.flatMap(({ writes }) => writes),
      reads: passages.flatMap(({ reads }) => reads),
      isSearch: passages.every(({ isSearch }) => isSearch),
    });
    if (steps.some(({ checks }) => checks.length > 0))
      for (const edit of steps.flatMap(({ edits }) => edits))
        if (edit.how === 'output' && !SOURCE_FILE.test(edit.path)) edit.how = 'log';
    return flow;
  }
}
