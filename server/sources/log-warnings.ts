/** What is wrong with a log, in words that name the file, the cause and what is still shown. */
import { phrase, worded, type Value, type Worded } from '@/lib/i18n/translate';
import { NEWEST_KNOWN_FORMAT } from '@/lib/session/events';
import { isFrozen } from '@/lib/session/fold';
import type { Warning } from '@/lib/team/model';
import type { FollowedLog } from './followed-log';

/** dsh finishes a write in milliseconds, so a log that is still torn after this was cut short. */
export const WRITE_GRACE_MS = 5000;

export function warningsAbout(log: FollowedLog): Warning[] {
  const { found, state, cursor, problem, tornAt, shrankFrom } = log;
  const { path, location } = found;
  const warnings: Warning[] = [];
  const warn = (code: string, words: Worded): void => void warnings.push({ code, ...words, path });
  const shown = state
    ? phrase('The events before seq {seq} are shown.', { seq: cursor?.nextSeq ?? 0 })
    : phrase('Nothing from it is shown.');
  const unreadable = (cause: Value): Worded =>
    state
      ? worded('{path} cannot be read to its end: {cause}. {shown}', { path, cause, shown })
      : worded('{path} cannot be read: {cause}. Nothing from it is shown.', { path, cause });
  // dsh writes only inside a session's folder, so nothing is about to finish a loose or a dropped file.
  const isLoose =
    location.kind === 'zip' ||
    (location.kind === 'file' && (location.temporary === true || location.path === found.key));
  const isAtRest = (time: number): boolean => isLoose || Math.abs(Date.now() - time) > WRITE_GRACE_MS;

  if (log.vanished)
    warn('LOG_VANISHED', worded('{path} was deleted or moved. It is shown as it was last read.', { path }));
  else if (problem) warn(problem.code, unreadable(problem.phrase ?? problem.cause));
  else if (shrankFrom)
    warn(
      'LOG_SHRANK',
      worded('{path} has shrunk from {count} events while it was being followed. {shown}', {
        path,
        count: shrankFrom,
        shown,
      }),
    );
  else if (!state && isAtRest(found.modifiedAt)) {
    const cause =
      tornAt === undefined ? 'it is empty' : 'it is not a dsh session log in UTF-8, or it is cut short';
    warn('NOT_A_LOG', unreadable(phrase(cause)));
  } else if (tornAt && isAtRest(tornAt))
    warn(
      'LOG_TORN',
      worded('{path} ends in an incomplete line or frame, so it was cut short or edited. {shown}', {
        path,
        shown,
      }),
    );

  if (state?.newer) {
    const { format } = state.header;
    warn(
      'FORMAT_NEWER',
      format > NEWEST_KNOWN_FORMAT
        ? worded(
            '{path} is in log format {format} from a newer dsh than this dashboard knows. What could be read is shown, and may be incomplete. Update the dashboard.',
            { path, format },
          )
        : worded(
            '{path} has Team events from a newer dsh than this dashboard knows. What could be read is shown, and may be incomplete. Update the dashboard.',
            { path },
          ),
    );
  }
  if (state?.violation) {
    const { seq, phrase: reason } = state.violation;
    const effect = phrase(
      isFrozen(state)
        ? 'The board is shown as it was before that, which is where dsh freezes it.'
        : 'The board may be incomplete.',
    );
    warn(
      'TEAM_EVENT_INVALID',
      worded('{path} has a Team event that cannot be applied, at seq {seq}: {reason}. {effect}', {
        path,
        seq,
        reason,
        effect,
      }),
    );
  }
  return warnings;
}
