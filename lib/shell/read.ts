/** Reads a command line once, into its steps in order and the way that their exit codes combine. */
import { parseBash } from './bash';
import { LIST_SEPARATOR } from './cmdlets';
import { passageOf, type Argument, type Layout } from './contents';
import type { Flow } from './flow';
import { launched } from './launchers';
import type { Script, Step } from './model';
import { nestedScript } from './nested-shell';
import { parsePowerShell } from './powershell';
import {
  applyBuiltin,
  copyOf,
  forgetChanges,
  newScope,
  setOptions,
  statusIn,
  statusTest,
  type Scope,
} from './scope';
import { narrowest, shownBy, stepOf } from './step';
import { commandOf, type Shell, type SimpleCommand, type Span, type Syntax, type Word } from './syntax';
import { anyOf, isKnown, pathIn, programName, UNKNOWN, valuesOf } from './words';

/** Far past what agents write. Loops and functions can make a short text long. */
const MAX_COMMANDS = 1000;
const MAX_ROUNDS = 50;

const PRINTS = anyOf('echo printf write-output write-host');
const CANNOT_FAIL = anyOf(
  'true : tail head tee wc sort uniq cut tr sleep pwd date export unset set start-sleep',
);
/** With these, a check exits with 0 whatever it finds. */
const IGNORES_FAILURE =
  /^(?:--exit-zero|--ignore-errors|--no-exit-code|-Dmaven\.test\.failure\.ignore.*|invoke-pester|invoke-scriptanalyzer)$/i;
const SUCCESS: Flow = { op: 'status', of: 'success' };

interface Context {
  shell: Shell;
  scope: Scope;
  source: string;
  /** Where a span of `source` lies in the whole command. */
  place: (span: Span) => Span;
  /** `set -e` does not apply here. */
  isCondition?: boolean;
}

export function readCommand(source: string, shell: Shell): { script: Script; layout: Layout } {
  const reader = new Reader();
  const scope = newScope('.');
  let flow: Flow = { op: 'list', items: [] };
  try {
    flow = reader.read({ shell, scope, source, place: ({ pos, end }) => ({ pos, end }) });
  } catch (error) {
    // Past the limit, or nested more deeply than the stack allows.
    if (!(error instanceof RangeError)) throw error;
    reader.broken = true;
  }
  const { steps, layout, broken } = reader;
  followLogs(steps);
  return { script: { steps, flow, endFolder: scope.folder, broken }, layout };
}

/** Output that goes to a file reaches the log only as far as a later step prints that file. */
function followLogs(steps: Step[]): void {
  steps.forEach((step, index) => {
    const log = step.checks.length > 0 && step.edits.find(({ how }) => how === 'log')?.path;
    if (!log) return;
    const printer = steps
      .slice(index + 1)
      .find(({ words, folder }) => words.some((word) => pathIn(folder, word) === log));
    if (printer) step.shown = narrowest([shownBy(printer), printer.shown]);
  });
}

class Reader {
  readonly steps: Step[] = [];
  readonly layout: Layout = { passages: [], documents: [], ends: [] };
  broken?: true;
  private commandCount = 0;

  read(context: Context): Flow {
    const { syntax, broken } = (context.shell === 'bash' ? parseBash : parsePowerShell)(context.source);
    if (broken) this.broken = true;
    return this.flowOf(syntax, context);
  }

  private flowOf(node: Syntax, context: Context): Flow {
    const { scope, shell } = context;
    const asCondition = { ...context, isCondition: true };
    const checked = (flow: Flow): Flow =>
      scope.errexit && !context.isCondition ? { op: 'if', condition: flow, otherwise: { op: 'exit' } } : flow;
    const settled = (flow: Flow): Flow =>
      shell === 'bash' ? { op: 'list', items: [flow, { op: 'settle' }] } : flow;
    switch (node.type) {
      case 'command':
        return checked(settled(this.command(node, context)));
      case 'list':
        return { op: 'list', items: node.items.map((item) => this.flowOf(item, context)) };
      case 'pipeline':
        return checked(this.pipeline(node.stages, context));
      case 'and':
      case 'or': {
        const [condition, right] = [this.flowOf(node.left, asCondition), this.flowOf(node.right, context)];
        return node.type === 'and'
          ? { op: 'if', condition, then: right }
          : { op: 'if', condition, otherwise: right };
      }
      case 'not':
        return { op: 'not', body: this.flowOf(node.body, asCondition) };
      case 'subshell':
        return checked(
          settled({
            op: 'subshell',
            body: this.flowOf(node.body, { ...context, scope: copyOf(scope) }),
          }),
        );
      case 'background': {
        const [body, steps] = this.stepsOf(() =>
          this.flowOf({ type: 'subshell', body: node.body }, asCondition),
        );
        for (const step of steps) step.mayBeCut = true;
        return { op: 'list', items: [body, SUCCESS] };
      }
      case 'maybe':
        return { op: 'maybe', body: this.branches([node.body], context)[0] ?? SUCCESS };
      case 'if': {
        const tested = this.flowOf(node.condition, asCondition);
        const isStatus = JSON.stringify(tested).includes('"status"');
        // PowerShell goes by a condition's value, which its exit code does not give.
        const condition: Flow =
          shell === 'pwsh' && !isStatus ? { op: 'pipeline', stages: [tested], exit: 'unknown' } : tested;
        const [then, otherwise = SUCCESS] = this.branches([node.then, node.otherwise ?? []].flat(), context);
        return { op: 'if', condition, then, otherwise };
      }
      case 'each':
        return this.loop(node, context);
      case 'function':
        scope.functions.set(node.name, node.body);
        return SUCCESS;
      case 'redirected':
        return this.joined(() => {
          const opening = this.command(
            { ...commandOf([], { pos: 0, end: 0 }), outputs: node.outputs, input: node.input },
            context,
          );
          const [body, steps] = this.stepsOf(() => this.flowOf(node.body, context));
          if (node.outputs.length > 0) for (const step of steps) step.shown = 'some';
          return { op: 'list', items: [opening, body] };
        });
    }
  }

  private branches(bodies: Syntax[], context: Context): Flow[] {
    const taken = bodies.map((body) => {
      const scope = copyOf(context.scope);
      return { flow: this.flowOf(body, { ...context, scope }), scope };
    });
    for (const { scope } of taken) forgetChanges(context.scope, scope);
    return taken.map(({ flow }) => flow);
  }

  private loop({ name, values, body }: Extract<Syntax, { type: 'each' }>, context: Context): Flow {
    const given = values.flatMap((word) => this.valuesOf(word, context));
    const isListed = given.length > 0 && given.length <= MAX_ROUNDS;
    const items = (isListed ? given : [UNKNOWN]).map((text): Flow => {
      context.scope.variables.set(name, { text });
      return this.flowOf(isKnown(text) ? body : { type: 'maybe', body }, context);
    });
    return { op: 'list', items };
  }

  private pipeline(nodes: Syntax[], context: Context): Flow {
    const { scope, shell } = context;
    if (nodes.length === 1 && nodes[0]) return this.flowOf(nodes[0], context);
    const endCount = this.layout.ends.length;
    const flow = this.joined(() => {
      const stages = nodes.map((node) =>
        this.stepsOf(() => this.flowOf(node, { ...context, scope: copyOf(scope) })),
      );
      let views: Step['shown'][] = [];
      for (const [at, [, steps]] of [...stages.entries()].reverse()) {
        for (const step of steps)
          Object.assign(step, { shown: narrowest([step.shown, ...views]), isFilter: at > 0 || undefined });
        views = [narrowest([...views, ...steps.map(shownBy)])];
      }
      const exit = shell === 'pwsh' ? 'unknown' : scope.pipefail ? 'any-failure' : 'last';
      return { op: 'pipeline', stages: stages.map(([stage]) => stage), exit };
    });
    // A secret can be known by the command that it is piped into.
    this.layout.ends.splice(endCount, this.layout.ends.length - endCount - 1);
    return flow;
  }

  /** Reads commands whose text all goes to the same files. If one is a check, those files are its log. */
  private joined(read: () => Flow): Flow {
    const start = this.layout.passages.length;
    const [flow, steps] = this.stepsOf(read);
    const passages = this.layout.passages.splice(start);
    this.layout.passages.push({
      spans: passages.flatMap(({ spans }) => spans),
      files: passages.flatMap(({ files }) => files),
      isSearch: passages.every(({ isSearch }) => isSearch),
    });
    if (steps.some(({ checks }) => checks.length > 0))
      for (const edit of steps.flatMap(({ edits }) => edits)) if (edit.how === 'output') edit.how = 'log';
    return flow;
  }

  private stepsOf(read: () => Flow): [Flow, Step[]] {
    const start = this.steps.length;
    return [read(), this.steps.slice(start)];
  }

  private valuesOf(word: Word, { scope }: Context): string[] {
    const values = valuesOf(word, (name) => (name === 'PWD' ? '.' : scope.variables.get(name)?.text));
    return word.splits && isKnown(values[0] ?? '') ? (values[0] ?? '').split(/\s+/) : values;
  }

  private argumentsOf(word: Word, context: Context): Argument[] {
    const { scope, shell, place } = context;
    if (word.isDocument) this.layout.documents.push(place(word));
    const assigned = word.parts.flatMap(
      (part) => (part.type === 'variable' && scope.variables.get(part.name)?.span) || [],
    );
    const isSpelledOut = word.parts.some(
      (part) => part.type === 'choice' || (part.type === 'text' && part.text !== ''),
    );
    const spans = [...(isSpelledOut ? [place(word)] : []), ...assigned];
    const values = this.valuesOf(word, context);
    return (shell === 'pwsh' ? [values.join(LIST_SEPARATOR)] : values).map((text) => ({ text, spans }));
  }

  private command(node: SimpleCommand, context: Context): Flow {
    if ((this.commandCount += 1) > MAX_COMMANDS) throw new RangeError();
    const flow = this.joined(() => {
      const items = node.substitutions.map((body) => {
        const inner = context.shell === 'bash' ? { type: 'subshell' as const, body } : body;
        const [captured, steps] = this.stepsOf(() => this.flowOf(inner, { ...context, isCondition: true }));
        for (const step of steps) step.shown = 'some';
        return captured;
      });
      const own = this.assignOrRun(node, context);
      return items.length === 0 ? (own ?? SUCCESS) : { op: 'list', items: own ? [...items, own] : items };
    });
    this.layout.ends.push(context.place(node).end);
    return flow;
  }

  /** Returns nothing for a bare assignment, whose exit code is that of what ran inside it. */
  private assignOrRun(node: SimpleCommand, context: Context): Flow | undefined {
    const { scope } = context;
    const args = node.words.flatMap((word) => this.argumentsOf(word, context));
    const lasts = /^(?:|export|local|declare|readonly)$/.test(args[0]?.text ?? '');
    for (const { name, value } of node.assignments) {
      const [text = UNKNOWN] = this.argumentsOf(value, context).map((arg) => arg.text);
      const of = statusIn(value, scope);
      if (lasts) scope.variables.set(name, { text, span: context.place(value) });
      if (lasts && of) {
        scope.savedStatus = name;
        return { op: 'save', of };
      }
    }
    return args.length > 0 || node.outputs.length > 0 || node.input
      ? this.run(node, args, context)
      : undefined;
  }

  private run(node: SimpleCommand, args: Argument[], context: Context): Flow {
    const { scope, shell } = context;
    const texts = args.map(({ text }) => text);
    const launch = launched(texts);
    const program = programName(launch.words[0] ?? '');
    const [status] = node.words.flatMap((word) => statusIn(word, scope) ?? []);
    if (/^(?:exit|return|throw)$/.test(program)) {
      const code = texts[1] ?? (program === 'throw' ? '1' : shell === 'pwsh' ? '0' : undefined);
      const of = code === undefined ? 'last' : (status ?? (code === '0' ? 'success' : 'failure'));
      const set: Flow = { op: 'status', of };
      return {
        op: 'list',
        items: [status || isKnown(code ?? '') ? set : { op: 'maybe', body: set }, { op: 'exit' }],
      };
    }
    const test =
      context.isCondition || shell === 'bash' ? statusTest(node.words, texts, scope, shell) : undefined;
    if (test) return test;

    const [input] = node.input ? this.argumentsOf(node.input, context) : [];
    const outputs = node.outputs.flatMap((word) => this.valuesOf(word, context));
    const folder = pathIn(scope.folder, launch.folder);
    const body = scope.functions.get(texts[0] ?? '');
    const nested = body ? undefined : nestedScript(launch.words, input?.text);
    const runsItself = !body && !nested && !applyBuiltin(scope, program, launch.words.slice(1));
    const step = stepOf({
      words: runsItself ? launch.words : [],
      folder,
      outputs,
      input: input?.text,
      isPowerShell: shell === 'pwsh',
    });
    const prints = PRINTS.test(program) && outputs.length === 0 ? status : undefined;
    Object.assign(step, { mayBeCut: launch.mayBeCut || undefined, echoesStatus: prints && true });
    const written = [...step.edits.map(({ path }) => path), ...outputs];
    this.layout.passages.push(
      passageOf(
        args.slice(-launch.words.length),
        { written, mayWrite: step.unlisted !== undefined },
        nested ? undefined : input,
      ),
    );
    const flow: Flow = {
      op: 'step',
      index: this.steps.push(step) - 1,
      sure: outputs.length === 0 && (PRINTS.test(program) || CANNOT_FAIL.test(program)),
      isCmdlet: shell === 'pwsh' && /^[a-z]+-[a-z]+$|^(?:echo|cd|select|tee|sls|cat)$/.test(program),
      prints,
    };
    if (program === 'false') return { op: 'status', of: 'failure' };
    if (!body && !nested) {
      const hidesExit = launch.hidesExit || launch.words.some((word) => IGNORES_FAILURE.test(word));
      return hidesExit ? { op: 'maybe', body: flow } : flow;
    }

    const [inner, steps] = this.stepsOf(() => {
      if (body) {
        texts.slice(1, 10).forEach((text, at) => scope.variables.set(String(at + 1), { text }));
        return this.flowOf(body, context);
      }
      return nested ? this.read(this.nestedContext(nested, folder, node, context)) : SUCCESS;
    });
    for (const inside of steps) {
      inside.mayBeCut ||= step.mayBeCut;
      if (outputs.length > 0) inside.shown = 'some';
    }
    return { op: launch.hidesExit ? 'maybe' : 'subshell', body: { op: 'subshell', body: inner } };
  }

  private nestedContext(
    nested: NonNullable<ReturnType<typeof nestedScript>>,
    folder: string,
    node: SimpleCommand,
    outer: Context,
  ): Context {
    const scope = newScope(folder);
    setOptions(scope, nested.options);
    // A part that the outer shell filled in is as unknown to the inner one.
    const source = nested.source.replaceAll(UNKNOWN, '');
    const offset = outer.source.indexOf(source, node.pos);
    // With escapes in it, a place in the script is no place in the command, so all of it stands for each part.
    const place = ({ pos, end }: Span): Span =>
      outer.place(offset < 0 ? node : { pos: pos + offset, end: end + offset });
    return { shell: nested.shell, scope, source, place };
  }
}
