/** What an audit could not see. */
import { worded, type Worded } from '@/lib/i18n/translate';
import type { Warning } from '@/lib/team/model';
import { quoted, type UnreadCall } from './deeds';
import type { Finding, Gap } from './model';

export interface GapSources {
  warnings: readonly Warning[];
  unseenIds: ReadonlySet<string>;
  unread: readonly UnreadCall[];
  isLeadLogCut: boolean;
  unknownActorCount: number;
  commandCount: number;
  nameOf: (id: string) => string;
}

/** These hold for every audit, or leave no work unseen. Any other gap is evidence that was not read. */
const ALWAYS_POSSIBLE = ['WRITES_UNSEEN', 'ACTOR_UNKNOWN'];
export const CALL_GAPS = ['WRITE_UNCONFIRMED', 'CALL_UNREAD'];
/** A plugin's tool is unreadable on every call, and the findings have them all. */
const LISTED_CALLS = 20;

export function isUnreadEvidence({ code }: Gap): boolean {
  return !ALWAYS_POSSIBLE.includes(code);
}

function wordsFor({ tool, why, path, command = '' }: UnreadCall, name: string): Worded {
  if (why === 'arguments')
    return worded('{name} called {tool} with arguments that could not be read. It may have changed files.', {
      name,
      tool,
    });
  const values = { name, command: quoted(command) };
  if (why === 'syntax')
    return worded(
      'A command of {name} could not be read in full, and may have done more than is shown: {command}',
      values,
    );
  return command
    ? worded('The log has no result for a command of {name}, which may have run: {command}', values)
    : worded('{name} began to write {path}, and the log has no result. The write may have happened.', {
        name,
        path: path ?? tool,
      });
}

/** The same words about the same tasks are said once. */
export function unreadFindings(unread: readonly UnreadCall[], nameOf: GapSources['nameOf']): Finding[] {
  const findings = new Map<string, Finding>();
  for (const call of unread) {
    const { taskIds, time, path, source } = call;
    const words = wordsFor(call, nameOf(call.actorId));
    const key = `${taskIds.join()} ${words.message}`;
    const finding = findings.get(key) ?? {
      kind: 'call-unread',
      severity: 'warning',
      ...words,
      taskIds,
      time,
      path,
      sources: [],
    };
    finding.sources.push(source);
    findings.set(key, { ...finding, time });
  }
  return [...findings.values()];
}

export function gapsOf({
  warnings,
  unseenIds,
  unread,
  isLeadLogCut,
  unknownActorCount,
  commandCount,
  nameOf,
}: GapSources): Gap[] {
  const gaps: Gap[] = [];
  if (unseenIds.size > 0) {
    const words = worded(
      'The work of {names} is not shown, or not in full, because a log is missing or incomplete.',
      { names: [...unseenIds].map(nameOf) },
    );
    gaps.push({ code: 'WORK_UNSEEN', ...words });
  }
  gaps.push(...warnings.map(({ path: _path, ...warning }) => warning));
  if (isLeadLogCut) {
    const words = worded(
      'The Lead’s log ends before changes to tasks that a member’s log confirms, so it was cut short. The board is out of date.',
    );
    gaps.push({ code: 'LOG_CUT', ...words });
  }
  if (unknownActorCount > 0) {
    gaps.push({
      code: 'ACTOR_UNKNOWN',
      ...worded(
        '{count, plural, one {# revision has} other {# revisions have}} no known actor. Another plugin or dashboard can change a task and leave no record here, and so can an agent whose log is missing.',
        { count: unknownActorCount },
      ),
    });
  }
  const calls = new Map(
    unread.map((call) => {
      const words = wordsFor(call, nameOf(call.actorId));
      const code =
        call.why === 'no-result' && call.command === undefined ? 'WRITE_UNCONFIRMED' : 'CALL_UNREAD';
      return [words.message, { code, ...words }];
    }),
  );
  gaps.push(...[...calls.values()].slice(0, LISTED_CALLS));
  if (calls.size > LISTED_CALLS)
    gaps.push({
      code: 'CALL_UNREAD',
      ...worded('More calls could not be read ({count}). The findings list them.', {
        count: calls.size - LISTED_CALLS,
      }),
    });
  gaps.push({
    code: 'WRITES_UNSEEN',
    ...worded(
      'The writes shown are a lower bound. Shell commands ({count} here), MCP tools and other sessions in the workspace can write unseen.',
      { count: commandCount },
    ),
  });
  return gaps;
}
