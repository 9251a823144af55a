/** The code that a comment is on, for a caller who names only its lines. */
import type { Audit } from '@/lib/audit/model';
import { MAX_QUOTED_LINE_LENGTH, MAX_QUOTED_LINES, type LineComment } from '@/lib/team/verdicts';
import type { AuditedTeam, CurrentAudit } from './audited-team';
import { recordedSide } from './recorded-diff';

type Place = Pick<Audit['writes'][number], 'path' | 'worktree' | 'taskIds' | 'time'>;

export async function withQuote(
  comment: LineComment,
  taskId: string,
  current: CurrentAudit & { team: AuditedTeam },
): Promise<LineComment> {
  const { line, endLine = line } = comment;
  if (comment.quote || line === undefined || endLine === undefined) return comment;
  const quote = (await linesUnder(comment, taskId, current))
    .slice(line - 1, Math.min(endLine, line - 1 + MAX_QUOTED_LINES))
    .map((text) => text.slice(0, MAX_QUOTED_LINE_LENGTH));
  return quote.length > 0 ? { ...comment, quote } : comment;
}

async function linesUnder(
  { path, worktree, side }: LineComment,
  taskId: string,
  { audit, recorded, loggedWrites, team }: CurrentAudit & { team: AuditedTeam },
): Promise<string[]> {
  const isHere = (place: Place): boolean =>
    place.path === path &&
    place.taskIds.includes(taskId) &&
    (worktree === undefined || place.worktree === worktree);
  const change = audit.changes.findLast((one) => isHere(one) && !one.omitted);
  const part = recorded?.parts.find(({ id }) => id === change?.id);
  if (recorded && part) return recordedSide(part.span, recorded.recording, side ? 'before' : 'after');

  // The logs have line numbers only for a file that was last written whole.
  const last = loggedWrites.findLast(({ write }) => isHere(write));
  if (!last || side || audit.shellWrites.some((write) => isHere(write) && write.time > last.write.time))
    return [];
  const diff = (await team.diffsOf([last])).get(last);
  return diff?.note === 'created' || diff?.note === 'whole'
    ? diff.hunks.flat().map((text) => text.slice(1))
    : [];
}
