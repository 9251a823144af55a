/** Formatters, scripts and everything else that can write. A program that is not known to only read may write. */
import { extname } from 'pathe';
import { CHECK_MODE, FORMATTERS } from './known-checks';
import type { Effects } from './model';
import { editsOf } from './transfers';
import { anyOf, splitOptions } from './words';

/** Making a folder or changing a mode leaves the content of files as it is. */
const WRITES_NO_FILE =
  anyOf(`\\[ : \\. source ls ll dir cat bat head tail less more [ef]?grep rg ag ack fd find tree wc uniq cut tr nl
  paste column comm diff cmp jq xxd od hexdump strings file stat du df pwd echo printf true false test sleep wait date
  which where whereis type command hash whoami id uname hostname env printenv export unset set local declare readonly
  read alias trap shopt basename dirname realpath readlink seq expr bc yes base64 \\w+sum ps pgrep pkill kill killall top
  lsof ss netstat nproc free uptime jobs disown mkdir md rmdir mktemp chmod chown ping dig nslookup nc gh ssh tac rev fold
  return break continue shift findstr tasklist taskkill chcp cls clear
  (?:get|select|where|sort|measure|format|write|test|convertto|convertfrom|resolve|split|join|compare|group|foreach|wait|stop|import)-\\w+
  out-(?:null|string|host) start-sleep new-object set-strictmode gc gci gi sls select foreach % \\? ft fl throw`);
const ONLY_REPORTS =
  anyOf(`ls list view info show outdated why audit doctor config env version help search tree status
  ps logs images inspect freeze whoami root bin peers doc`);

const FIXES = anyOf('--write -w --fix -i --in-place --apply --autocorrect -[aA] --unsafe-fixes');
const REWRITES_BY_DEFAULT = anyOf('black isort rustfmt stylua swiftformat pint oxfmt');
const LINTERS_THAT_FIX = anyOf('eslint biome ruff rubocop oxlint stylelint golangci-lint markdownlint');

export function otherWrites(program: string, args: string[], input?: string): Effects {
  if (WRITES_NO_FILE.test(program)) return {};
  const { operands, has } = splitOptions(args, anyOf('--config --ext --log-level --line-length'));
  const hasVerb = /^(?:fmt|format)$/.test(operands[0] ?? '');
  if (FORMATTERS.test(program) || hasVerb || LINTERS_THAT_FIX.test(program)) {
    const rewrites =
      has(FIXES) || ((hasVerb || REWRITES_BY_DEFAULT.test(program)) && !has(CHECK_MODE) && !has(/^--diff$/));
    if (!rewrites) return {};
    const targets = operands.filter(
      (operand, at) => at > 0 || !/^(?:fmt|format|check|lint|run)$/.test(operand),
    );
    const files = targets.filter((path) => /^\.\w+$/.test(extname(path)));
    const folders = targets.length > 0 ? targets.filter((path) => !files.includes(path)) : ['.'];
    return {
      edits: editsOf('format', files),
      unlisted: folders.length > 0 ? { sweeps: folders.map((under) => ({ under })) } : undefined,
    };
  }
  if (/^(?:patch|apply_patch)$/.test(program) && !has(/^--dry-run$/)) return patched(input ?? args[0]);
  const code = inlineCode(program, args, input);
  if (code !== undefined) return writesInCode(code);
  if (/^(?:tar|unzip)$/.test(program) && /^-?[a-z]*[tl]/.test(args[0] ?? '')) return {};
  return ONLY_REPORTS.test(operands[0] ?? '') || args[0] === '-v' || args[0] === '-V' ? {} : { unlisted: {} };
}

export function patched(patch = ''): Effects {
  const names = /^(?:(?:\+\+\+|---) (?:[ab]\/)(\S+)|\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+))/gm;
  const paths = new Set([...patch.matchAll(names)].map(([, unified, named]) => unified ?? named ?? ''));
  return paths.size > 0 ? { edits: editsOf('edit', [...paths]) } : { unlisted: { isEdit: true } };
}

/** The program text that an interpreter is given in an argument or a here-document. */
export function inlineCode(program: string, args: readonly string[], input?: string): string | undefined {
  if (!/^(?:python[\d.]*|py|node|tsx|bun|ruby|perl|php)$/.test(program)) return undefined;
  const at = args.findIndex((arg) => /^(?:-[cepr]|-[a-z]+e|--eval|--print)$/.test(arg));
  if (at >= 0 && (args[at] !== '-r' || program === 'php')) return args[at + 1];
  return args.every((arg) => arg.startsWith('-')) || args[0] === '-' ? input : undefined;
}

const TARGET = String.raw`(?:r?(['"\x60])([^'"\x60\n$\{]+)\1|(\w+))`;
const WRITES_TO = [
  String.raw`\bopen\(\s*${TARGET}\s*,\s*(?:mode\s*=\s*)?['"](?:[wax]|r\+)`,
  String.raw`\b(?:(?:write|append)File(?:Sync)?|(?:unlink|rm)Sync|os\.(?:remove|unlink)|File\.write|file_put_contents)\(\s*${TARGET}\s*[,)]`,
  String.raw`(?:\bPath\(\s*|(?<![\w.'"])(?=\w+\.))${TARGET}\s*\)?\.(?:write_text|write_bytes|unlink)\(`,
].map((source) => new RegExp(source, 'g'));
const MAY_WRITE =
  /\bopen\([^\n]{1,200}?, ?(?:mode=)?['"](?:[wax]b?\+?|r\+)['"]|write_?(?:text|bytes|file)|appendFile|File\.write|file_put_contents|\b(?:unlink|rm|rename|copyFile|cp)(?:Sync)?\(|os\.(?:remove|replace|system)|shutil\.|subprocess|child_process|\.save\(|\.to_csv\(/gi;

/** Finds the literal targets of the usual ways to write a file, directly or through one variable. */
function writesInCode(source: string): Effects {
  // Long strings are the text that is written, and may be code themselves.
  const code = source.replace(/"""[\s\S]*?"""|'''[\s\S]*?'''|`[^`]*\n[^`]*`/g, 'text');
  const valueOf = (name = '', before: number): string | undefined => {
    const assigned = new RegExp(
      String.raw`\b${name}\s*=(?!=)\s*(?:(?:(?:pathlib\.)?Path\()?r?['"]([^'"\n]+)['"]\)?\s*(?:[;,\n]))?`,
      'g',
    );
    return [...code.slice(0, before).matchAll(assigned)].at(-1)?.[1];
  };
  const targets = WRITES_TO.flatMap((pattern) =>
    [...code.matchAll(pattern)].slice(0, 50).map((match) => match[2] ?? valueOf(match[3], match.index)),
  );
  const paths = /\bchdir\(/.test(code) ? [] : targets.filter((path) => path !== undefined);
  const isEdit = targets.length > paths.length || undefined;
  const count = code.match(MAY_WRITE)?.length ?? 0;
  return {
    edits: editsOf('edit', [...new Set(paths)]),
    unlisted: count > paths.length || isEdit ? { isEdit } : undefined,
  };
}
