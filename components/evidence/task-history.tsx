/** A task's revisions, newest first, with the attempts, the operator's steps and the verdicts between them. */
import type { ReactNode } from 'react';
import { sortBy } from 'remeda';
import { placeOfComment } from '@/lib/team/verdicts';
import { operatorOf } from '@/lib/audit/operator';
import { Byline } from './byline';
import type { Evidence } from '@/components/state/use-audit';
import { useTeamScreen } from '@/components/state/team-context';
import { LongList } from '@/components/ui/long-list';
import { FoldedSection, Section } from '@/components/ui/section';
import {
  describeAction,
  describeActor,
  describeAttempt,
  describeOperatorAction,
  describeOutcome,
  describeRevision,
} from '@/lib/audit/describe';
import { describeClosure, describeDecision, describeEnd, describeVerdict } from '@/lib/team/describe-reviews';
import type { Attempt, Citation, Revision } from '@/lib/audit/model';
import { t } from '@/lib/i18n/translate';
import { describeChanges } from '@/lib/team/task-changes';
import { ChangeList } from '@/components/facts/change-list';

interface Entry {
  time: number;
  what: string;
  who: string;
  revision?: number;
  body?: ReactNode;
  sources?: (Citation | undefined)[];
}

export function TaskHistory({ evidence, isFolded }: { evidence: Evidence; isFolded?: boolean }): ReactNode {
  const { replayedAt = Infinity } = useTeamScreen();
  const entries = sortBy(entriesOf(evidence), ({ time }) => time).filter(({ time }) => time <= replayedAt);
  if (entries.length === 0) return null;
  const Part = isFolded ? FoldedSection : Section;
  return (
    <Part title={t('History')}>
      <LongList className="space-y-2.5 border-l pl-3 wrap-anywhere">
        {entries
          .map(({ time, what, who, revision, body, sources = [] }, index) => (
            <li key={index}>
              <p>
                <span className="font-medium">{what}</span> <span className="text-muted">· {who}</span>
              </p>
              {body}
              <Byline
                cites
                time={time}
                sources={sources}
                members={evidence.members}
                facts={[revision !== undefined && t('Revision {revision}', { revision })]}
              />
            </li>
          ))
          .reverse()}
      </LongList>
    </Part>
  );
}

function entriesOf({ revisions, attempts, operatorActions, verdicts, waivers, members }: Evidence): Entry[] {
  const reasonOf = ({ actor }: Attempt | Revision): ReactNode =>
    actor.kind === 'operator' &&
    actor.reason && <p className="whitespace-pre-wrap">{t('Reason: {reason}', { reason: actor.reason })}</p>;
  const whatFollowed = ({ expectedRevision = 0 }: Attempt): string => {
    const next = revisions.find(({ revision }) => revision === expectedRevision + 1);
    return next
      ? t('No answer was recorded. The log went on to revision {revision}: {action}.', {
          revision: next.revision,
          action: describeAction(next.action),
        })
      : t('No answer was recorded. The log shows no change after revision {revision}.', {
          revision: expectedRevision,
        });
  };

  return [
    ...revisions.map((made, index): Entry => {
      const { task, actor, time, revision, source, call } = made;
      const before = revisions[index - 1]?.task;
      const body = (
        <>
          {before ? <ChangeList changes={describeChanges(before, task, members)} /> : <p>{task.subject}</p>}
          {before && before.description !== task.description && (
            <BriefChange before={before.description} after={task.description} />
          )}
          {reasonOf(made)}
        </>
      );
      return {
        time,
        what: describeRevision(made),
        who: describeActor(actor, members),
        revision,
        body,
        sources: [source, call],
      };
    }),
    ...attempts.map((attempt): Entry => {
      const body = (
        <>
          <p className="text-warn">{describeAttempt(attempt)}</p>
          {attempt.outcome === 'unconfirmed' && <p>{whatFollowed(attempt)}</p>}
          {reasonOf(attempt)}
        </>
      );
      const { time, action, actor, source } = attempt;
      return {
        time,
        what: describeAction(action),
        who: describeActor(actor, members),
        body,
        sources: [source],
      };
    }),
    ...operatorActions
      .filter(({ action }) => 'memberId' in action)
      .map(({ time, actor, action, outcome }) => ({
        time,
        what: describeOperatorAction(action, members),
        who: describeActor(operatorOf({ actor, action }), members),
        body: <p>{describeOutcome(outcome)}</p>,
      })),
    ...verdicts.map((verdict) => {
      const { time, decision, reviewer, revision, note, state, comments = [] } = verdict;
      const body = (
        <div className="whitespace-pre-wrap">
          <p>{note}</p>
          {comments.map((comment, at) => (
            <p key={at}>
              <span className="font-mono text-xs">{placeOfComment(comment)}</span> {comment.text}
            </p>
          ))}
          {state !== 'current' && (
            <p className="text-xs text-muted">{describeEnd(verdict) ?? describeVerdict(verdict)}</p>
          )}
        </div>
      );
      return { time, what: describeDecision(decision), who: reviewer, revision, body };
    }),
    ...waivers.map(({ time, reviewer, finding, reason, closure }) => {
      const body = (
        <div className="whitespace-pre-wrap">
          <p>{finding}</p>
          <p>{t('Reason: {reason}', { reason })}</p>
          {closure && <p className="text-xs text-muted">{describeClosure(closure)}</p>}
        </div>
      );
      return { time, what: t('Finding waived'), who: reviewer, body };
    }),
  ];
}

function BriefChange({ before, after }: { before: string; after: string }): ReactNode {
  return (
    <details className="text-xs">
      <summary className="w-fit cursor-pointer text-accent">{t('Show the old and the new text')}</summary>
      <del className="mt-1 block rounded-t-md bg-bad-soft px-2 py-1 whitespace-pre-wrap no-underline">
        − {before}
      </del>
      <ins className="mb-1 block rounded-b-md bg-good-soft px-2 py-1 whitespace-pre-wrap no-underline">
        + {after}
      </ins>
    </details>
  );
}
