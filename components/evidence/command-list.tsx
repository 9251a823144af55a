/** A task's commands with their results, and the approvals that were asked for. */
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { LongList } from '@/components/ui/long-list';
import { Section } from '@/components/ui/section';
import { describeApproval, describeResult } from '@/lib/audit/describe';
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

export function Commands({ evidence: { task, commands, members } }: { evidence: Evidence }): ReactNode {
  return (
    <Section title={t('Commands')}>
      <LongList className="space-y-1.5">
        {commands.map((run) => {
          const others = run.taskIds.filter((id) => id !== task?.id);
          const facts = [
            nameOf(members, run.actorId),
            run.isCheck && t('check'),
            run.mayWrite && t('may write files'),
            run.background && t('background'),
            others.length > 0 && t('shared with {tasks}', { tasks: others }),
          ];
          return (
            <li key={`${run.source.log} ${run.source.seq}`}>
              <Line code={run.command} outcome={describeResult(run)} tone={toneOf(run)} />
              <Byline time={run.time} sources={[run.source]} members={members} facts={facts} />
            </li>
          );
        })}
      </LongList>
    </Section>
  );
}

export function Approvals({ evidence: { approvals, members } }: { evidence: Evidence }): ReactNode {
  return (
    <Section title={t('Approvals')}>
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
    </Section>
  );
}
