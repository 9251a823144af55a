/** Reads one simple command: its assignments, and the program, function or script that it runs. */
import { passageOf, type Argument } from './contents';
import type { Flow } from './flow';
import { launched } from './launchers';
import { lineOf } from './lines';
import { nestedScript, type NestedScript } from './nested-shell';
import { pipedBy } from './piped';
import { called, SUCCESS, type Context } from './reading';
import { applyBuiltin, assign, isZero, newScope, setOptions, statusIn, statusTest, valuesIn } from './scope';
import { stepOf } from './step';
import type { SimpleCommand, Span, Word } from './syntax';
import { anyOf, isKnown, LIST_SEPARATOR, pathIn, programName, UNKNOWN } from './words';

const PRINTS = anyOf('echo printf write-output write-host');
const CANNOT_FAIL = anyOf(
  'true : tail head tee wc sort uniq cut tr sleep pwd date export unset set start-sleep',
);
/** `docker-compose` is none, and nor are `cat` and `tee` outside Windows. */
const CMDLET =
  anyOf(`(?:get|set|new|add|remove|copy|move|rename|clear|push|pop|select|where|sort|group|measure|foreach)-[a-z]+
  (?:write|out|tee|format|test|join|split|resolve|start|stop|wait|import|export|invoke|convertto|convertfrom)-[a-z]+
  echo cd select sls`);
/** With these, a check exits with 0 whatever it finds. */
const IGNORES_FAILURE = anyOf(
  '--exit-zero --ignore-errors --no-exit-code -Dmaven\\.test\\.failure\\.ignore.* invoke-pester invoke-scriptanalyzer',
  'i',
);

export function simpleCommand(node: SimpleCommand, context: Context): Flow {
  const { reading, shell, flowOf, place } = context;
  reading.countCommand();
  const flow = reading.joined(() => {
    const items = node.substitutions.map((body) => {
      const inner = shell === 'bash' ? { type: 'subshell' as const, body } : body;
      const [captured, steps] = reading.stepsOf(() =>
        flowOf(inner, { ...context, isCondition: true, piped: undefined }),
      );
      for (const step of steps) step.shown = 'some';
      return captured;
    });
    const own = assignOrRun(node, context);
    return items.length === 0 ? (own ?? SUCCESS) : { op: 'list', items: own ? [...items, own] : items };
  });
  reading.layout.ends.push(place(node).end);
  return flow;
}

function argumentsOf(word: Word, { reading, scope, shell, place }: Context): Argument[] {
  if (word.isDocument) reading.layout.documents.push(place(word));
  const assigned = word.parts.flatMap(
    (part) => (part.type === 'variable' && scope.variables.get(part.name)?.span) || [],
  );
  const isSpelledOut = word.parts.some(
    (part) => part.type === 'choice' || (part.type === 'text' && part.text !== ''),
  );
  const spans = [...(isSpelledOut ? [place(word)] : []), ...assigned];
  const values = valuesIn(word, scope);
  return (shell === 'pwsh' ? [values.join(LIST_SEPARATOR)] : values).map((text) => ({ text, spans }));
}

/** Returns nothing for a bare assignment, whose exit code is that of what ran inside it. */
function assignOrRun(node: SimpleCommand, context: Context): Flow | undefined {
  const { scope, reading, place } = context;
  const args = node.words.flatMap((word) => argumentsOf(word, context));
  const lasts = /^(?:|export|local|declare|readonly)$/.test(args[0]?.text ?? '');
  for (const { name, value } of lasts ? node.assignments : []) {
    if (value.isDocument) reading.layout.documents.push(place(value));
    const of = assign(scope, name, value, place(value));
    if (of) return { op: 'save', of };
  }
  return args.length > 0 || node.outputs.length > 0 || node.input ? run(node, args, context) : undefined;
}

function run(node: SimpleCommand, args: Argument[], context: Context): Flow {
  const { scope, shell, reading } = context;
  const texts = args.map(({ text }) => text);
  const { piped = {} } = context;
  const launch = launched(texts, piped.names);
  const program = programName(launch.words[0] ?? '');
  const [status] = node.words.flatMap((word) => statusIn(word, scope) ?? []);
  if (program === 'throw' || program === 'exit' || program === 'return')
    return leave(
      program === 'return' ? 'return' : 'exit',
      program === 'throw' ? '1' : (texts[1] ?? (shell === 'pwsh' ? '0' : undefined)),
      status && program !== 'throw' ? isZero(status, scope, shell) : undefined,
    );
  const test = (context.isCondition || shell === 'bash') && statusTest(node.words, texts, scope, shell);
  if (test) return test;

  const [input] = node.input
    ? argumentsOf(node.input, context)
    : piped.text
      ? [{ text: piped.text, spans: [] }]
      : [];
  reading.piped = pipedBy(launch.words, piped, input);
  const outputs = node.outputs.flatMap((word) => valuesIn(word, scope));
  const folder = pathIn(scope.folder, launch.folder);
  const body = scope.functions.get(texts[0] ?? '');
  const nested = body ? undefined : nestedScript(launch.words, input?.text);
  const isProgram = !body && !nested && !applyBuiltin(scope, program, launch.words.slice(1));
  const prints = PRINTS.test(program) && outputs.length === 0 ? status : undefined;
  const { step, targets } = stepOf({
    // PowerShell's own commands take their paths from a pipe too.
    words: isProgram
      ? [
          ...launch.words,
          ...(/^(?:remove-item|ri|rm|del)$/.test(program) &&
          piped.names &&
          launch.words.slice(1).every((word) => /^-|continue$/i.test(word))
            ? [piped.names]
            : []),
        ]
      : [],
    folder,
    outputs,
    input: input?.text,
    isPowerShell: shell === 'pwsh',
    inPackage: launch.inPackage,
    settings: [
      ...node.assignments.map(({ name }) => name),
      ...texts.flatMap((text) => /^([A-Z_\d]+)=/.exec(text)?.[1] ?? []),
    ],
  });
  const echoes = PRINTS.test(program) && outputs.length === 0 ? shapeEchoed(node.words, context) : undefined;
  const index =
    reading.steps.push(Object.assign(step, { mayBeCut: launch.mayBeCut || undefined, echoes })) - 1;
  const sources = node.inputFile ? valuesIn(node.inputFile, scope) : [];
  reading.utterances.set(step, {
    // What is left of `export A=1` would read as a bare `export`, which prints the environment.
    words: body || nested || (program === 'export' && node.assignments.length > 0) ? [] : launch.words,
    input: input?.text,
    hasDocument: node.input !== undefined,
    inputFiles: sources,
    stdout: node.stdout && valuesIn(node.stdout, scope)[0],
  });
  const files = { folder, sources, targets, mayWrite: step.unlisted !== undefined };
  reading.layout.passages.push(
    passageOf(args.slice(-launch.words.length), files, nested ? undefined : input),
  );

  const sure = outputs.length === 0 && (PRINTS.test(program) || CANNOT_FAIL.test(program));
  const items: Flow[] = [
    { op: 'step', index, sure, prints, isCmdlet: shell === 'pwsh' && CMDLET.test(program) },
  ];
  if (program === 'false') items.push({ op: 'status', of: 'failure' });
  if (body) texts.slice(1, 10).forEach((text, at) => scope.variables.set(String(at + 1), { text }));
  if (body || nested) {
    const [inner, steps] = reading.stepsOf(() =>
      context.flowOf(body, nested ? nestedContext(nested, folder, node, context) : context),
    );
    for (const inside of steps) {
      if (launch.mayBeCut) inside.mayBeCut = true;
      if (outputs.length > 0) inside.shown = 'some';
    }
    items.push(body ? called(inner, shell) : { op: 'subshell', body: inner });
  }
  const flow: Flow = (items.length === 1 && items[0]) || { op: 'list', items };
  return launch.hidesExit ||
    (program === 'make' && texts.includes('-i')) ||
    launch.words.some((word) => IGNORES_FAILURE.test(word))
    ? { op: 'maybe', body: flow }
    : flow;
}

/** With an exit code in it, a line has the same shape whatever that is. */
function shapeEchoed([, ...words]: Word[], { scope }: Context): number | undefined {
  const texts = words.flatMap((word) => {
    const parts = word.parts.map((part) =>
      statusIn({ ...word, parts: [part] }, scope) ? ({ type: 'text', text: '0' } as const) : part,
    );
    return valuesIn({ ...word, parts }, scope);
  });
  const [first = '', ...rest] = texts.filter((text) => !/^-[a-z]+$/i.test(text));
  const line = /%[ds]/.test(first)
    ? first.replace(/%[ds]/g, () => rest.shift() ?? '')
    : [first, ...rest].join(' ');
  const text = line.replaceAll('\\n', '').trim();
  return text !== '' && isKnown(text) ? lineOf(text).shape : undefined;
}

function leave(op: 'exit' | 'return', code: string | undefined, status?: Flow): Flow {
  const set: Flow = status ?? {
    op: 'status',
    of: code === undefined ? 'last' : code === '0' ? 'success' : 'failure',
  };
  return {
    op: 'list',
    items: [status || isKnown(code ?? '') ? set : { op: 'maybe', body: set }, { op }],
  };
}

function nestedContext(nested: NestedScript, folder: string, node: SimpleCommand, outer: Context): Context {
  const scope = newScope(folder);
  setOptions(scope, nested.options);
  // A part that the outer shell filled in is as unknown to the inner one.
  const source = nested.source.replaceAll(UNKNOWN, '');
  const offset = outer.source.indexOf(source, node.pos);
  // With escapes in it, a place in the script is no place in the command, so all of it stands for each part.
  const place = ({ pos, end }: Span): Span =>
    outer.place(offset < 0 ? node : { pos: pos + offset, end: end + offset });
  return { ...outer, shell: nested.shell, scope, source, place, isCondition: false, piped: undefined };
}
