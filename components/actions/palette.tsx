/** Finds a task, a member or a command by typing. It also lists the shortcuts. */
import { Command } from 'cmdk';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { obstacleToDialog } from '@/components/state/dialog-obstacles';
import { outageObstacle, useObstacle, useTeamScreen } from '@/components/state/team-context';
import { useUrlActions, useUrlParams, viewsFor, viewTitle } from '@/components/state/url-state';
import { WithCode } from '@/components/ui/code';
import { Notice } from '@/components/ui/notice';
import { Overlay } from '@/components/ui/overlay';
import { t } from '@/lib/i18n/translate';
import { columnOf, columnTitle } from '@/lib/team/columns';
import { memberName, tasksHeldBy } from '@/lib/team/members';
import { closeDialog, openDialog, type DialogRequest } from '@/components/state/dialogs';
import { taskCommands } from './task-commands';

interface Entry {
  label: string;
  /** A shortcut, or a state. */
  note?: string;
  /** Why it cannot be run now. */
  obstacle?: string;
  run: () => void;
}

const MAX_IN_GROUP = 30;

export function Palette(): ReactNode {
  const [query, setQuery] = useState('');
  const words = query.toLowerCase().split(/\s+/);
  const [{ isLead }, obstacle] = [useTeamScreen(), useObstacle('board')];
  const why = isLead && obstacle;
  const groups = useGroups()
    .map(([heading, entries]) => ({
      heading,
      entries: entries.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word))),
    }))
    .filter(({ entries }) => entries.length > 0);
  return (
    <Overlay
      kind="dialog"
      title={t('Commands')}
      eyebrow={t('/ searches · J K H L or the arrows move between tasks · Enter opens')}
      onClose={closeDialog}
      dismissible
    >
      {why && (
        <Notice tone="warn">
          <WithCode text={why} />
        </Notice>
      )}
      <Command label={t('Commands')} shouldFilter={false} loop>
        <Command.Input
          value={query}
          onValueChange={setQuery}
          placeholder={t('Find a task, a member or a command')}
          className="h-8 w-full rounded-md border border-line-strong bg-surface px-2.5 placeholder:text-muted"
        />
        <Command.List label={t('Suggestions')} className="-mx-2 mt-1 h-80 overflow-y-auto">
          <Command.Empty className="px-2 py-6 text-center text-muted">{t('Nothing matches.')}</Command.Empty>
          {groups.map(({ heading, entries }) => (
            <Command.Group
              key={heading}
              heading={<span className="block px-2 pt-2 pb-1 text-xs text-muted">{heading}</span>}
            >
              {entries.slice(0, MAX_IN_GROUP).map(({ label, note, obstacle, run }, index) => (
                <Command.Item
                  key={`${label} ${index}`}
                  value={`${heading} ${label} ${index}`}
                  disabled={obstacle !== undefined}
                  title={obstacle}
                  onSelect={() => {
                    closeDialog();
                    run();
                  }}
                  className="flex cursor-pointer items-center justify-between gap-3 rounded-md px-2 py-1.5 aria-disabled:cursor-default aria-disabled:text-muted aria-selected:bg-hover"
                >
                  <span className="truncate">{label}</span>
                  <span className="shrink-0 text-xs text-muted">{note}</span>
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </Overlay>
  );
}

function useGroups(): [heading: string, entries: Entry[]][] {
  const { select, showView } = useUrlActions();
  const screen = useTeamScreen();
  const { team, isLead } = screen;
  const offline = screen.outage && outageObstacle();
  const router = useRouter();
  const { task: openTaskId } = useUrlParams('task');
  const task = team.tasks.find(({ id }) => id === openTaskId);
  const opening = (label: string, request: DialogRequest, note?: string): Entry => ({
    label,
    note,
    obstacle: obstacleToDialog(screen, request.kind),
    run: () => openDialog(request),
  });
  return [
    [
      t('This task'),
      task && isLead
        ? [
            opening(t(task.ownerId ? 'Reassign' : 'Assign'), { kind: 'reassign', task }, 'A'),
            ...taskCommands(task).map(({ label, request, shortcut }) => opening(label, request, shortcut)),
          ]
        : [],
    ],
    [
      t('Needs attention'),
      team.attention.map(({ message, taskIds: [taskId] }) => ({
        label: message,
        run: () => select(taskId ? { task: taskId } : { member: team.id }),
      })),
    ],
    [
      t('Commands'),
      [
        ...(isLead
          ? [
              opening(t('New task'), { kind: 'create' }, 'N'),
              opening(t('Add a teammate'), { kind: 'add-member' }),
              opening(t('Stop the Team'), { kind: 'stop-team' }),
            ]
          : []),
        ...viewsFor(isLead).map((view, index) => ({
          label: t('Go to {view}', { view: viewTitle(view) }),
          note: String(index + 1),
          run: () => showView(view),
        })),
        { label: t('Go to all Teams'), obstacle: offline, run: () => router.push('/') },
        opening(t('Export the audit'), { kind: 'export' }),
        ...(isLead ? [opening(t('Share a link to this Team'), { kind: 'share' })] : []),
        opening(t('Attention settings'), { kind: 'settings' }),
      ],
    ],
    [
      t('Tasks'),
      team.tasks.map((each) => ({
        label: `${each.id} ${each.subject}`,
        note: columnTitle(columnOf(each)),
        run: () => select({ task: each.id }),
      })),
    ],
    [
      t('Reassign'),
      team.tasks
        .filter((each) => isLead && each.status !== 'completed')
        .map((each) =>
          opening(
            t(each.ownerId ? 'Reassign {task} {subject}' : 'Assign {task} {subject}', {
              task: each.id,
              subject: each.subject,
            }),
            {
              kind: 'reassign',
              task: each,
            },
          ),
        ),
    ],
    [
      t('Members'),
      team.members.flatMap((member) => {
        const [name, memberId] = [memberName(member), member.id];
        const reachable = isLead && member.assignable;
        const interruptible = reachable && member.status === 'running';
        return [
          { label: name, run: () => select({ member: memberId }) },
          ...(reachable ? [opening(t('Message {name}', { name }), { kind: 'message', memberId })] : []),
          ...(isLead && tasksHeldBy(team.tasks, memberId).length > 0
            ? [opening(t('Hand over the tasks of {name}', { name }), { kind: 'hand-over', memberId })]
            : []),
          ...(interruptible
            ? [opening(t('Interrupt {name}', { name }), { kind: 'interrupt', memberId })]
            : []),
        ];
      }),
    ],
  ];
}
