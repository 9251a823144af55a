/** What is wrong with a log, in words that name the file, the cause and what is still shown. */
import { NEWEST_KNOWN_FORMAT } from '@/lib/team/events';
import { isFrozen } from '@/lib/team/fold';
import type { Warning } from '@/lib/team/model';
import { NOT_A_LOG } from '@/server/logs/row-parser';
import type { FollowedLog } from './followed-log';

/** dsh finishes a write in milliseconds, so a log that is still torn after this was cut short. */
export const WRITE_GRACE_MS = 5000;

export function warningsAbout(log: FollowedLog): Warning[] {
  const { found, state, cursor, problem, tornAt, shrankFrom } = log;
  const { path, source } = found;
  const warnings: Warning[] = [];
  const warn = (code: string, words: string): void =>
    void warnings.push({ code, message: `${path} ${words}`, path });
  const shown = state ? `The events before seq ${cursor?.nextSeq} are shown.` : 'Nothing from it is shown.';
  // dsh writes only inside a session's folder, so nothing is about to finish a loose file.
  const isLoose = source.kind === 'zip' || (source.kind === 'file' && source.path === found.key);
  const isAtRest = (time: number): boolean => isLoose || Date.now() - time > WRITE_GRACE_MS;

  if (log.vanished) warn('LOG_VANISHED', 'was deleted or moved. It is shown as it was last read.');
  else if (problem)
    warn(
      problem.code,
      `${state ? 'cannot be read to its end' : 'cannot be read'}: ${problem.cause}. ${shown}`,
    );
  else if (shrankFrom)
    warn('LOG_SHRANK', `has shrunk from ${shrankFrom} events while it was being followed. ${shown}`);
  else if (!state && isAtRest(found.modifiedAt)) {
    warn(
      'NOT_A_LOG',
      `cannot be read: ${tornAt === undefined ? 'it is empty' : `${NOT_A_LOG}, or it is cut short`}. ${shown}`,
    );
  } else if (tornAt && isAtRest(tornAt))
    warn('LOG_TORN', `ends in an incomplete line or frame, so it was cut short or edited. ${shown}`);

  if (state?.newer) {
    const what =
      state.header.format > NEWEST_KNOWN_FORMAT
        ? `is in log format ${state.header.format}`
        : 'has Team events';
    warn(
      'FORMAT_NEWER',
      `${what} from a newer dsh than this dashboard knows. What could be read is shown, and may be incomplete. Update the dashboard.`,
    );
  }
  if (state?.violation) {
    const { seq, reason } = state.violation;
    const effect = isFrozen(state)
      ? 'The board is shown as it was before that, which is where dsh freezes it.'
      : 'The board may be incomplete.';
    warn(
      'TEAM_EVENT_INVALID',
      `has a Team event that cannot be applied, at seq ${seq}: ${reason}. ${effect}`,
    );
  }
  return warnings;
}
