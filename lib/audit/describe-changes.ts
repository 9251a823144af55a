/** Recorded changes in words, shared by the pages and the exports. */
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';
import { describeScope } from './describe';
import {
  OUTSIDER_ID,
  type AuditMember,
  type Basis,
  type Credit,
  type FileChange,
  type GitEvent,
  type TaskChange,
} from './model';

export function describeBasis(basis: Basis): string {
  return basis === 'recorder' ? t('Seen by the recorder') : t('From the logs alone');
}

export function describeKind({ kind, from = '' }: FileChange): string {
  if (kind === 'renamed') return t('Renamed from {path}', { path: from });
  return { added: t('Added'), modified: t('Modified'), deleted: t('Deleted') }[kind];
}

export function describeChangeScope(change: TaskChange): string {
  return change.inScope === null && change.actorIds.length > 1 ? t('Scope unknown') : describeScope(change);
}

export function describeLineCounts({
  added,
  removed,
}: Pick<FileChange, 'added' | 'removed'>): string | undefined {
  return added === null ? undefined : `+${added} −${removed}`;
}

export function describeOmission({ omitted }: FileChange): string | undefined {
  const reasons = {
    private: t('Files of this kind hold secrets, so their content is never shown.'),
    large: t('The file is too large for its content to be kept.'),
    binary: t('The file is binary, so its content is not kept.'),
    repository: t('This is a git repository of its own.'),
    'too-many': t('Too much changed at once for all of the content to be kept.'),
    'was-ignored': t('The file was there before, and was ignored until then.'),
    lost: t('The content could not be read, or is no longer stored.'),
    'other-session': t('Another session was at work, so the content is not shown here.'),
  };
  return omitted && reasons[omitted];
}

export function describeMakers(
  { actorIds, jobOwnerIds }: Credit & { jobOwnerIds?: string[] },
  members: readonly AuditMember[],
): string {
  const namesOf = (ids: string[]): string[] =>
    ids.flatMap((id) => (id === OUTSIDER_ID ? [] : nameOf(members, id))).sort();
  const names = namesOf(actorIds);
  if (actorIds.includes(OUTSIDER_ID)) return t('{names}, or someone outside the Team', { names });
  if (names.length > 1) return t('One of {names}', { names });
  if (jobOwnerIds)
    return t('Between calls, while a background job of {names} ran', { names: namesOf(jobOwnerIds) });
  return names[0] ?? t('Nobody in the Team');
}

export function describeGitEvent({ kind, commit, text, files = 0 }: GitEvent): string {
  const short = commit.slice(0, 7);
  return kind === 'commit'
    ? t('Committed {commit}: {subject}', { commit: short, subject: text.replace(/^[^:]*: /, '') })
    : t('Went to {commit}, which changed {count, plural, one {# file} other {# files}}: {how}', {
        commit: short,
        count: files,
        how: text,
      });
}
