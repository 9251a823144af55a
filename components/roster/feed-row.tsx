import clsx from 'clsx';
import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  Flag,
  ListTodo,
  Mail,
  MessageSquare,
  RefreshCw,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Markdown } from '@/components/ui/markdown';
import { Clock } from '@/components/ui/time';
import { t } from '@/lib/i18n/translate';
import type { CallStep, FeedEntry, FeedStep } from '@/lib/session/feed';
import type { TeamMessage } from '@/lib/session/inbox';
import { withoutPreamble } from '@/lib/team/actions';
import { describeCall, describeReceipt, describeTurnEnd } from '@/lib/team/describe';
import { nameOf } from '@/lib/team/members';
import type { Team } from '@/lib/team/model';

interface Shown {
  icon: [LucideIcon, string];
  title: ReactNode;
  body?: ReactNode;
}

export function FeedRow({ entry: { step, time, count }, team }: { entry: FeedEntry; team: Team }): ReactNode {
  const {
    icon: [Icon, colour],
    title,
    body,
  } = show(step, team);
  return (
    <li className="grid grid-cols-[auto_minmax(0,1fr)_auto] gap-x-2 gap-y-0.5">
      <Icon aria-hidden className={clsx('mt-0.5 size-3.5', colour)} />
      <p className="wrap-anywhere">
        {title}
        {count > 1 && (
          <span className="ml-1.5 rounded-full bg-hover px-1.5 text-xs font-medium whitespace-nowrap tabular-nums">
            {t('{count} times', { count })}
          </span>
        )}
      </p>
      <span className="text-xs text-muted">
        <Clock time={time} />
      </span>
      {body && <div className="col-span-2 col-start-2 min-w-0 space-y-0.5">{body}</div>}
    </li>
  );
}

const quiet = (words: string): ReactNode => <span className="text-muted">{words}</span>;
const TODO_MARKS: Record<string, string> = { completed: '☑', in_progress: '▸' };

function show(step: FeedStep, team: Team): Shown {
  switch (step.kind) {
    case 'call':
      return showCall(step, team.cwd);
    case 'message':
      return showMessage(step.message, team);
    case 'said':
      return {
        icon: [MessageSquare, 'text-muted'],
        title: quiet(step.by === 'agent' ? t('It said') : t('It was told')),
        body: <Markdown text={step.text} />,
      };
    case 'retry':
      return {
        icon: [RefreshCw, 'text-warn'],
        title: t('Its provider failed, and dsh tried again'),
        body: step.error && <p className="text-xs text-muted">{step.error}</p>,
      };
    case 'turn-end':
      return {
        icon: [Flag, step.outcome === 'error' ? 'text-bad' : 'text-muted'],
        title: quiet(describeTurnEnd(step.outcome)),
        body: step.error && <p className="text-xs text-bad">{step.error}</p>,
      };
    case 'todos': {
      const items = step.todos.map(({ content, status }, at) => (
        <li
          key={at}
          className={clsx(
            status === 'completed' && 'text-muted line-through',
            status === 'in_progress' && 'font-medium',
          )}
        >
          {Object.hasOwn(TODO_MARKS, status) ? TODO_MARKS[status] : '☐'} {content}
        </li>
      ));
      return { icon: [ListTodo, 'text-muted'], title: quiet(t('Its to-dos')), body: <ul>{items}</ul> };
    }
  }
}

const CALL_ICONS: Record<CallStep['state'], Shown['icon']> = {
  running: [CircleDashed, 'text-accent'],
  done: [CircleCheck, 'text-good'],
  failed: [CircleAlert, 'text-bad'],
  unknown: [CircleHelp, 'text-muted'],
};

function showCall(call: CallStep, cwd: string | null): Shown {
  const { tool, about, command, state } = call;
  const relative = (path: string): string =>
    cwd && path.startsWith(`${cwd}/`) ? path.slice(cwd.length + 1) : path;
  const paths = call.paths.map(relative).filter((path) => path !== relative(about ?? ''));
  const result = describeResult(call);
  const title = (
    <>
      {describeCall(tool, about && relative(about))}
      {result && (
        <span className={clsx('text-xs', state === 'failed' ? 'text-bad' : 'text-muted')}> · {result}</span>
      )}
    </>
  );
  const body = (command !== undefined || paths.length > 0) && (
    <>
      {command !== undefined && (
        <p
          title={command}
          className="line-clamp-4 font-mono text-xs wrap-anywhere whitespace-pre-wrap text-muted"
        >
          {command}
        </p>
      )}
      {paths.length > 0 && (
        <p className="line-clamp-3 text-xs wrap-anywhere">{t('Writes to {paths}', { paths })}</p>
      )}
    </>
  );
  return { icon: CALL_ICONS[state], title, body };
}

function describeResult({ state, code, exitCode, check }: CallStep): string | undefined {
  if (state === 'running') return t('Running');
  if (check === 'passed') return t('Passed');
  if (exitCode) return t('Exit code {code}', { code: String(exitCode) });
  if (state === 'unknown') return t('No result logged');
  return code ?? (state === 'failed' ? t('Failed') : undefined);
}

function showMessage(
  { senderId, targetId, fromOperator, receipt, text }: TeamMessage,
  { members }: Team,
): Shown {
  const sender =
    fromOperator || senderId === null ? t('A person, from the dashboard') : nameOf(members, senderId);
  const title = (
    <span className="text-muted">
      {sender} → {nameOf(members, targetId)}
      <span
        title={t('“Taken up” means that the recipient’s model saw it, not that the work was done.')}
        className={clsx('text-xs', receipt !== 'taken-up' && 'text-warn')}
      >
        {' '}
        · {describeReceipt(receipt)}
      </span>
    </span>
  );
  return {
    icon: [Mail, 'text-muted'],
    title,
    body: <Markdown text={fromOperator ? withoutPreamble(text) : text} />,
  };
}
