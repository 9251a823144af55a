/** What an audit could not see. */
import { phrase, worded, type Phrase, type Worded } from '@/lib/i18n/translate';
import type { GapCause } from '@/lib/recording';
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
  /** Missing if the Team has no recording. */
  recorded?: { missedCount: number; causes: ReadonlySet<GapCause> };
  nameOf: (id: string) => string;
}

/** These hold for every audit, or leave no more unseen than the logs always do. Any other gap is evidence that was not read. */
const ALWAYS_POSSIBLE = ['WRITES_UNSEEN', 'ACTOR_UNKNOWN', 'RECORDING_GAP'];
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
      basis: 'logs',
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
  recorded,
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
  if (recorded && recorded.missedCount > 0) {
    const values = { count: recorded.missedCount };
    const words = worded(
      '{count, plural, one {# call was} other {# calls were}} not recorded, and only the logs speak for those. Shell commands among them can have written unseen.',
      values,
    );
    gaps.push({ code: 'RECORDING_GAP', ...words });
    for (const cause of recorded.causes)
      gaps.push({
        code: 'RECORDING_GAP',
        ...worded('Recording was interrupted: {cause}', { cause: CAUSES[cause] }),
      });
  }
  const unseen = recorded
    ? worded(
        'The recorder does not see ignored files, files outside the workspace, or work from before the Team formed.',
      )
    : worded(
        'The writes shown are a lower bound. Shell commands ({count} here), MCP tools and other sessions in the workspace can write unseen.',
        { count: commandCount },
      );
  return [...gaps, { code: 'WRITES_UNSEEN', ...unseen }];
}

const CAUSES: Record<GapCause, Phrase> = {
  late: phrase('a snapshot took longer than a call may be held up.'),
  'no-git': phrase('dsh could not find git. Install it, or put it on the PATH that dsh starts with.'),
  'too-large': phrase('the workspace has more files or repositories than the recorder takes.'),
  'store-full': phrase(
    'the recordings have reached their size limit. Free some room with the prune command.',
  ),
  'disk-full': phrase('the disk was full.'),
  'new-worktree': phrase('a command made a worktree and went on, before the recorder had seen it.'),
  failed: phrase('the workspace could not be read, or the recording could not be written.'),
};
