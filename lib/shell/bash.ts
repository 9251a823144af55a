/** Reads bash with `unbash`. */
import type * as Bash from 'unbash';
import { forEachChild, parse } from 'unbash';
import { commandOf, textWord } from './syntax';
import type { Parsed, Part, Redirects, SimpleCommand, Syntax, Word } from './syntax';
import { CHECKOUT } from './words';

export function parseBash(source: string): Parsed {
  const script = parse(source);
  return { syntax: listOf(script.commands), broken: (script.errors?.length ?? 0) > 0 };
}

function listOf(statements: readonly Bash.Statement[]): Syntax {
  const items = statements.map(({ command, background }): Syntax => {
    const body = syntaxOf(command);
    return background ? { type: 'background', body } : body;
  });
  return { type: 'list', items };
}

function syntaxOf(node: Bash.PipelineNode | Bash.AndOr | Bash.CompoundList): Syntax {
  switch (node.type) {
    case 'Command':
      return simpleCommand(node);
    case 'CompoundList':
      return listOf(node.commands);
    case 'AndOr':
      return node.commands
        .map(syntaxOf)
        .reduce((left, right, at) => ({ type: node.operators[at - 1] === '&&' ? 'and' : 'or', left, right }));
    case 'Pipeline': {
      const body: Syntax = { type: 'pipeline', stages: node.commands.map(syntaxOf) };
      const negations = node.prefixes.filter(({ type }) => type === 'Negation').length;
      return negations % 2 === 1 ? { type: 'not', body } : body;
    }
    case 'Redirected':
      return { type: 'redirected', body: syntaxOf(node.command), ...redirectsOf(node.redirects) };
    case 'Subshell':
      return { type: 'subshell', body: syntaxOf(node.body) };
    case 'BraceGroup':
      return syntaxOf(node.body);
    case 'Coproc':
      return { type: 'background', body: syntaxOf(node.body) };
    case 'Function':
      return { type: 'function', name: node.name.value, body: syntaxOf(node.body) };
    case 'If':
      return [node, ...node.elif].reduceRight<Syntax>(
        (otherwise, { clause, then }) => ({
          type: 'if',
          condition: syntaxOf(clause),
          then: syntaxOf(then),
          otherwise,
        }),
        node.else ? syntaxOf(node.else) : commandOf([], node),
      );
    case 'For':
    case 'Select': {
      const values = node.wordlist ?? [];
      const each = { name: node.name.value, values: values.map(wordOf), body: syntaxOf(node.body) };
      return { type: 'list', items: [...values.flatMap(substitutionsIn), { type: 'each', ...each }] };
    }
    case 'While':
      return { type: 'list', items: [syntaxOf(node.clause), { type: 'maybe', body: syntaxOf(node.body) }] };
    case 'ArithmeticFor':
      return { type: 'maybe', body: syntaxOf(node.body) };
    case 'Case':
      return { type: 'list', items: node.items.map(({ body }) => ({ type: 'maybe', body: syntaxOf(body) })) };
    case 'TestCommand':
    case 'ArithmeticCommand':
      return testOf(node);
  }
}

/** `[[ … ]]` and `(( … ))` are read as `test`, so that a comparison of an exit code is seen in one form. */
function testOf(node: Bash.TestCommand | Bash.ArithmeticCommand): Syntax {
  const { expression } = node;
  const operands =
    expression?.type === 'TestBinary'
      ? [wordOf(expression.left), textWord(expression.operator, node), wordOf(expression.right)]
      : [];
  return { ...commandOf([textWord('test', node), ...operands], node), substitutions: substitutionsIn(node) };
}

function simpleCommand(node: Bash.Command): SimpleCommand {
  const { name, args, prefix, redirects } = node;
  const words = [name ?? [], args].flat().map((arg) => {
    if (arg.type === 'Word') return wordOf(arg);
    return { pos: arg.pos, end: arg.end, parts: [text(`${arg.name}=`), ...valueOf(arg).parts] };
  });
  const declares = /^(?:export|local|declare|readonly)$/.test(name?.value ?? '');
  const assignments = [...prefix, ...(declares ? args : [])].flatMap((item) =>
    item.type === 'Assignment' ? { name: item.name, value: valueOf(item) } : [],
  );
  return {
    ...commandOf(words, node),
    ...redirectsOf(redirects),
    assignments,
    substitutions: substitutionsIn(node),
  };
}

function valueOf({ value, append, index }: Bash.Assignment): Word {
  if (value.type === 'Word' && !append && !index) return { ...wordOf(value), splits: false };
  const elements = value.type === 'ArrayValue' && !append ? value.elements : [];
  const isListed =
    elements.length > 0 && elements.every((word) => wordOf(word).parts.every(({ type }) => type === 'text'));
  const part: Part = isListed
    ? { type: 'choice', texts: elements.map((word) => word.value) }
    : { type: 'computed', text: '' };
  return { pos: value.pos, end: value.end, parts: [part] };
}

function redirectsOf(redirects: readonly Bash.Redirection[]): Redirects {
  const found: Redirects = { outputs: [] };
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      found.input = { ...textWord(redirect.body.text, redirect.body), isDocument: true };
    } else if (redirect.target) {
      const { operator, target, descriptor } = redirect;
      const joinsStreams = operator === '>&' && /^(?:\d+-?|-)$/.test(target.value);
      const isProcess = target.text.startsWith('>(');
      if (operator === '<<<') found.input = wordOf(target);
      else if (operator === '<') found.inputFile = wordOf(target);
      else if (operator.includes('>') && !joinsStreams && !isProcess) found.outputs.push(wordOf(target));
      const isStdout = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
      if (isStdout && /^&?>/.test(operator))
        found.stdout = joinsStreams || isProcess ? undefined : found.outputs.at(-1);
    }
  }
  return found;
}

function substitutionsIn(node: Bash.SyntaxNode): Syntax[] {
  if (node.type === 'Script') return [listOf(node.commands)];
  const found: Syntax[] = [];
  forEachChild(node, (child) => void found.push(...substitutionsIn(child)));
  return found;
}

const text = (value: string): Part => ({ type: 'text', text: value });

function wordOf({ pos, end, parts, value, text: source }: Bash.Word): Word {
  if (source.startsWith('~')) return { pos, end, parts: [{ type: 'computed', text: value }] };
  return { pos, end, parts: parts?.flatMap(partsOf) ?? [text(value)], splits: /^\$\{?\w+\}?$/.test(source) };
}

function partsOf(part: Bash.WordPart): Part[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [text(part.value)];
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.flatMap(partsOf);
    case 'SimpleExpansion':
      return [{ type: 'variable', name: part.text.slice(1) }];
    case 'ParameterExpansion': {
      const isPlain = !part.operation && !part.prefix && /^[0@]$/.test(part.index?.text ?? '0');
      return [isPlain ? { type: 'variable', name: part.parameter } : { type: 'computed', text: part.text }];
    }
    case 'BraceExpansion': {
      const choices = /^\{([\w./@-]*(?:,[\w./@-]*)+)\}$/.exec(part.text)?.[1];
      return [choices ? { type: 'choice', texts: choices.split(',') } : { type: 'glob', text: part.text }];
    }
    case 'Glob':
    case 'ExtendedGlob':
      return [{ type: 'glob', text: part.text }];
    case 'CommandExpansion':
      if (/^(?:\$\(pwd\)|`pwd`)$/.test(part.text)) return [{ type: 'variable', name: 'PWD' }];
      return [
        /^[$(`]+git rev-parse --show-toplevel[)`]$/.test(part.text)
          ? text(CHECKOUT)
          : { type: 'computed', text: part.text },
      ];
    default:
      return [{ type: 'computed', text: part.text }];
  }
}
