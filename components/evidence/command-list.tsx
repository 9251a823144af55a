/** A task's commands with their results, and the approvals that were asked for. */
import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import { groupBy, last, sortBy } from 'remeda';
import { useTRPC } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { useTeamScreen } from '@/components/state/team-context';
import { TextButton } from '@/components/ui/button';
import { LongList } from '@/components/ui/long-list';
import { Pending } from '@/components/ui/pending';
import { FoldedSection, Section } from '@/components/ui/section';
import { describeApproval, describeOutput, describeResult } from '@/lib/audit/describe';
import type { Command } from '@/lib/audit/model';
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';
import { Byline } from './byline';
import type { Evidence } from '@/components/state/use-audit';

const TONES = { passed: 'text-good', failed: 'font-medium text-bad', unknown: 'font-medium text-warn' };

function toneOf({ result, exitCode }: Command): string {
  if (result) return TONES[result];
  return exitCode === 0 || exitCode === undefined ? 'text-muted' : TONES.failed;
}

function Line({ code, outcome, tone }: { code: string; outcome: string; tone: string }): ReactNode {
  return (
    <p className="flex items-start gap-2 text-xs leading-4.5">
      <code className="min-w-0 flex-1 font-mono wrap-anywhere whitespace-pre-wrap">{code}</code>{' '}
      <span className={clsx('shrink-0', tone)}>{outcome}</span>
    </p>
  );
}

export function Checks({ evidence }: { evidence: Evidence }): ReactNode {
  const checks = evidence.commands.filter(({ isCheck }) => isCheck);
  if (checks.length === 0 && evidence.holdings.length === 0) return null;
  return (
    <Section title={t('Checks')}>
      <CommandList commands={checks} evidence={evidence} />
      {checks.length === 0 && <p className="text-xs text-muted">{t('No test, lint or build was seen.')}</p>}
    </Section>
  );
}

/** A command that was repeated has one row, where it last ran. */
export function CommandList({ commands, evidence }: { commands: Command[]; evidence: Evidence }): ReactNode {
  const groups = Object.values(groupBy(commands, ({ command }) => `$${command}`));
  return (
    <LongList className="space-y-1.5">
      {sortBy(groups, (runs) => last(runs).time).map((runs) => (
        <CommandRow key={runs[0].command} runs={runs} evidence={evidence} />
      ))}
    </LongList>
  );
}

function CommandRow({
  runs,
  evidence: { task, members },
}: {
  runs: [Command, ...Command[]];
  evidence: Evidence;
}): ReactNode {
  const run = last(runs);
  const [shown, setShown] = useState<Command>();
  const others = run.taskIds.filter((id) => id !== task?.id);
  const failures = runs.filter((one) => toneOf(one) === TONES.failed);
  const facts = [
    runs.length > 1 && t('{count} runs', { count: runs.length }),
    runs.length > 1 && failures.length > 0 && t('{count} failed', { count: failures.length }),
    nameOf(members, run.actorId),
    run.mayWrite && t('may write files'),
    run.background && t('background'),
    others.length > 0 && t('shared with {tasks}', { tasks: others }),
  ];
  const hasOutput = useSession()?.diffs === true && run.isCheck;
  const opener = (wanted: Command | undefined, words: string): ReactNode =>
    hasOutput &&
    wanted && (
      <TextButton
        aria-expanded={shown?.time === wanted.time}
        onClick={() => setShown(shown?.time === wanted.time ? undefined : wanted)}
      >
        {words}
      </TextButton>
    );
  return (
    <li>
      <Line code={run.command} outcome={describeResult(run)} tone={toneOf(run)} />
      <div className="flex flex-wrap items-center gap-x-3">
        <Byline time={run.time} sources={[run.source]} members={members} facts={facts} />
        {opener(run, t('Output'))}
        {!failures.includes(run) && opener(failures.at(-1), t('Last failure'))}
      </div>
      {shown && <Output source={shown.source} />}
    </li>
  );
}

function Output({ source }: Pick<Command, 'source'>): ReactNode {
  const { id: teamId } = useTeamScreen().team;
  const { data, isError } = useQuery(
    useTRPC().audit.checkOutput.queryOptions({ teamId, ...source }, { gcTime: 0 }),
  );
  if (!data) return <Pending failed={isError} />;
  return (
    <figure aria-label={t('Output')} className="mt-1.5 rounded-md bg-sunken text-xs">
      <figcaption className="px-2 py-1.5 text-muted empty:hidden">{describeOutput(data)}</figcaption>
      {data.lines.length > 0 && (
        // In a reversed column the box starts at its end, where the result is.
        <div tabIndex={0} className="flex max-h-72 flex-col-reverse overflow-y-auto px-2 py-1.5">
          <pre className="font-mono leading-4.5 wrap-anywhere whitespace-pre-wrap">
            {data.lines.join('\n')}
          </pre>
        </div>
      )}
    </figure>
  );
}

export function Approvals({ evidence: { approvals, members } }: { evidence: Evidence }): ReactNode {
  return (
    <FoldedSection title={t('Approvals')} aside={approvals.length}>
      <LongList className="space-y-1.5">
        {approvals.map((approval) => {
          const { tool, command, request, outcome, actorId, time, source } = approval;
          const tone = outcome === 'allowed-once' ? 'font-medium' : 'text-muted';
          return (
            <li key={`${source.log} ${source.seq}`}>
              <Line code={command ?? tool} outcome={describeApproval(approval)} tone={tone} />
              <p className="text-xs wrap-anywhere">{request}</p>
              <Byline time={time} sources={[source]} members={members} facts={[nameOf(members, actorId)]} />
            </li>
          );
        })}
      </LongList>
    </FoldedSection>
  );
}
