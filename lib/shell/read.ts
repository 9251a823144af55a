/** Reads a command line once, into its steps in order and the way that their exit codes combine. */
import { parseBash } from './bash';
import type { Layout } from './contents';
import type { Flow } from './flow';
import type { Script, Step } from './model';
import { markOtherOutput } from './other-output';
import { parsePowerShell } from './powershell';
import { called, Reading, SUCCESS, type Context } from './reading';
import { copyOf, forgetChanges, newScope, valuesIn } from './scope';
import { simpleCommand } from './simple-command';
import { narrowest, shownBy } from './step';
import { commandOf, type Shell, type Syntax } from './syntax';
import { isKnown, pathIn, UNKNOWN } from './words';

const MAX_ROUNDS = 50;
/** Each check has the whole line played through several times. */
const MAX_CHECKS_IN_LOOPS = 24;
/** After an `if` that ran no branch, PowerShell can still have the failure of the program before it. */
const NO_BRANCH: Flow = {
  op: 'list',
  items: [SUCCESS, { op: 'maybe', body: { op: 'status', of: 'program' } }],
};

export function readCommand(source: string, shell: Shell): { script: Script; layout: Layout } {
  const reading = new Reading();
  const { steps, layout } = reading;
  const scope = newScope('.');
  let flow: Flow;
  try {
    flow = flowOf(undefined, {
      reading,
      shell,
      scope,
      source,
      flowOf,
      // V8 is slow to add a field to a copy, and a context is copied for each part of the line.
      isCondition: false,
      piped: undefined,
      place: ({ pos, end }) => ({ pos, end }),
    });
  } catch (error) {
    // Past the limit, or nested more deeply than the stack allows. The exit code then says nothing of any step.
    if (!(error instanceof RangeError)) throw error;
    reading.broken = true;
    flow = { op: 'list', items: steps.map((_step, index) => ({ op: 'maybe', body: { op: 'step', index } })) };
  }
  markOtherOutput(steps, reading.utterances);
  followLogs(steps);
  return { script: { steps, flow, endFolder: scope.folder, broken: reading.broken }, layout };
}

/** Output that goes to a file reaches the log only as far as a later step prints that file. */
function followLogs(steps: Step[]): void {
  steps.forEach((step, index) => {
    const log = step.checks.length > 0 && step.edits.find(({ how }) => how === 'log')?.path;
    if (!log) return;
    const printers = steps
      .slice(index + 1)
      .filter(({ words, folder }) => words.some((word) => pathIn(folder, word) === log));
    const viewOf = (printer: Step): Step['shown'] => narrowest([shownBy(printer), printer.shown]);
    const printer = printers.find((one) => viewOf(one) === 'end') ?? printers[0];
    if (!printer) return;
    step.shown = viewOf(printer);
    step.filters = [steps.indexOf(printer), ...(printer.filters ?? [])];
  });
}

function parsed({ shell, source, reading }: Context): Syntax {
  const { syntax, broken } = (shell === 'bash' ? parseBash : parsePowerShell)(source);
  if (broken) reading.broken = true;
  return syntax;
}

function flowOf(given: Syntax | undefined, context: Context): Flow {
  const node = given ?? parsed(context);
  const { scope, shell, reading } = context;
  const asCondition = { ...context, isCondition: true };
  const checked = (flow: Flow): Flow =>
    scope.errexit && !context.isCondition ? { op: 'if', condition: flow, otherwise: { op: 'exit' } } : flow;
  const settled = (flow: Flow): Flow =>
    checked(shell === 'bash' ? { op: 'list', items: [flow, { op: 'settle' }] } : flow);
  switch (node.type) {
    case 'command':
      return settled(simpleCommand(node, context));
    case 'list':
      return { op: 'list', items: node.items.map((item) => flowOf(item, context)) };
    case 'pipeline':
      return node.stages.length > 1
        ? checked(pipeline(node.stages, context))
        : flowOf({ type: 'list', items: node.stages }, context);
    case 'and':
      return { op: 'if', condition: flowOf(node.left, asCondition), then: flowOf(node.right, context) };
    case 'or':
      return { op: 'if', condition: flowOf(node.left, asCondition), otherwise: flowOf(node.right, context) };
    case 'not':
      return { op: 'not', body: flowOf(node.body, asCondition) };
    case 'subshell':
      return settled({ op: 'subshell', body: flowOf(node.body, { ...context, scope: copyOf(scope) }) });
    case 'call':
      return called(flowOf(node.body, context), shell);
    case 'try':
      return { op: 'try', body: flowOf(node.body, context) };
    case 'background': {
      const [body, steps] = reading.stepsOf(() => flowOf({ type: 'subshell', body: node.body }, asCondition));
      for (const step of steps) step.mayBeCut = true;
      return { op: 'list', items: [body, settled(SUCCESS)] };
    }
    case 'maybe':
      return { op: 'maybe', body: branches([node.body], context)[0] ?? SUCCESS };
    case 'if': {
      const [tested, steps] = reading.stepsOf(() => flowOf(node.condition, asCondition));
      // PowerShell goes by a condition's value, which no exit code gives unless it is one.
      const condition: Flow =
        shell === 'pwsh' && steps.length > 0 ? { op: 'pipeline', stages: [tested], exit: 'unknown' } : tested;
      const [then, otherwise = shell === 'pwsh' ? NO_BRANCH : SUCCESS] = branches(
        [node.then, node.otherwise ?? []].flat(),
        context,
      );
      return { op: 'if', condition, then, otherwise };
    }
    case 'each':
      return loop(node, context);
    case 'function':
      scope.functions.set(node.name, node.body);
      return SUCCESS;
    case 'redirected':
      return reading.joined(() => {
        const { outputs, input, inputFile } = node;
        const opening = simpleCommand(
          { ...commandOf([], { pos: 0, end: 0 }), outputs, input, inputFile },
          context,
        );
        const [body, steps] = reading.stepsOf(() => flowOf(node.body, context));
        if (outputs.length > 0) for (const step of steps) step.shown = 'some';
        return { op: 'list', items: [opening, body] };
      });
  }
}

function branches(bodies: Syntax[], context: Context): Flow[] {
  const taken = bodies.map((body) => {
    const scope = copyOf(context.scope);
    return { flow: flowOf(body, { ...context, scope }), scope };
  });
  for (const { scope } of taken) forgetChanges(context.scope, scope);
  return taken.map(({ flow }) => flow);
}

/** A loop over listed values is read once for each. */
function loop({ name, values, body }: Extract<Syntax, { type: 'each' }>, context: Context): Flow {
  const given = values.flatMap((word) => valuesIn(word, context.scope));
  const isListed = given.length > 0 && given.length <= MAX_ROUNDS;
  const items: Flow[] = [];
  for (const value of isListed ? given : [UNKNOWN]) {
    const { steps } = context.reading;
    const standsForRest = steps.filter(({ checks }) => checks.length > 0).length > MAX_CHECKS_IN_LOOPS;
    const text = standsForRest ? UNKNOWN : value;
    context.reading.countCommand();
    context.scope.variables.set(name, { text });
    items.push(flowOf(isKnown(text) ? body : { type: 'maybe', body }, context));
    if (standsForRest) break;
  }
  return { op: 'list', items };
}

function pipeline(nodes: Syntax[], context: Context): Flow {
  const { scope, shell, reading } = context;
  const { ends } = reading.layout;
  const endCount = ends.length;
  const flow = reading.joined(() => {
    const stages = nodes.map((node, at) =>
      reading.stepsOf(() =>
        flowOf(node, { ...context, scope: copyOf(scope), piped: at > 0 ? reading.piped : context.piped }),
      ),
    );
    let letThrough: Step['shown'] = 'end';
    let filters: number[] = [];
    for (const [at, [, steps]] of [...stages.entries()].reverse()) {
      for (const step of steps) {
        Object.assign(step, { shown: narrowest([step.shown, letThrough]), isFilter: at > 0 || undefined });
        if (filters.length > 0) step.filters = [...(step.filters ?? []), ...filters];
      }
      filters = [...steps.map((step) => reading.steps.lastIndexOf(step)), ...filters];
      letThrough = narrowest([letThrough, ...steps.map(shownBy)]);
    }
    const exit = shell === 'pwsh' ? 'unknown' : scope.pipefail ? 'any-failure' : 'last';
    return { op: 'pipeline', stages: stages.map(([stage]) => stage), exit };
  });
  // A secret can be known by the command that it is piped into.
  ends.splice(endCount, ends.length - endCount - 1);
  return flow;
}
