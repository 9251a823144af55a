/** Actions on an agent: a member of this Team, or a neighbour. */
import { useMutation } from '@tanstack/react-query';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { TextField } from '@/components/ui/fields';
import { t } from '@/lib/i18n/translate';
import { MAX_MESSAGE_LENGTH } from '@/lib/team/actions';
import { nameOf } from '@/lib/team/members';
import { ActionDialog } from './action-dialog';
import { closeDialog } from '@/components/state/dialogs';

export function MessageDialog({ memberId, text }: { memberId: string; text?: string }): ReactNode {
  const { team } = useTeamScreen();
  const send = useMutation(useTRPC().member.message.mutationOptions({ onSuccess: closeDialog }));
  return (
    <ComposeDialog
      title={t('Message {name}', { name: nameOf(team.members, memberId) })}
      initialText={text}
      request={send}
      obstacle={useObstacle('member')}
      onSend={(words, requestId) => send.mutate({ teamId: team.id, requestId, memberId, text: words })}
    />
  );
}

export function NoteDialog({ sessionId, title }: { sessionId: string; title: string }): ReactNode {
  const { team } = useTeamScreen();
  const send = useMutation(useTRPC().neighbours.note.mutationOptions({ onSuccess: closeDialog }));
  return (
    <ComposeDialog
      title={t('Note to “{title}”', { title })}
      request={send}
      obstacle={useObstacle('page')}
      onSend={(text, requestId) => send.mutate({ teamId: team.id, requestId, sessionId, text })}
    />
  );
}

type ComposeProps = Pick<ComponentProps<typeof ActionDialog>, 'title' | 'request' | 'obstacle'> & {
  initialText?: string;
  onSend: (text: string, requestId: string) => void;
};

function ComposeDialog({ initialText = '', onSend, ...dialog }: ComposeProps): ReactNode {
  const [text, setText] = useState(initialText);
  return (
    <ActionDialog
      {...dialog}
      submitLabel={t('Send')}
      onSubmit={text.trim() ? (requestId) => onSend(text, requestId) : undefined}
    >
      <TextField
        label={t('Message')}
        rows={4}
        value={text}
        maxLength={MAX_MESSAGE_LENGTH}
        onChange={setText}
        hint={t('It says that a person sent it. It wakes an idle agent, which spends tokens.')}
      />
    </ActionDialog>
  );
}

export function InterruptDialog({ memberId }: { memberId: string }): ReactNode {
  const { team } = useTeamScreen();
  const interrupt = useMutation(useTRPC().member.interrupt.mutationOptions({ onSuccess: closeDialog }));
  return (
    <ActionDialog
      title={t('Interrupt {name}', { name: nameOf(team.members, memberId) })}
      request={interrupt}
      obstacle={useObstacle('member')}
      submitLabel={t('Interrupt')}
      onSubmit={(requestId) => interrupt.mutate({ teamId: team.id, requestId, memberId })}
    >
      <p>{t('This ends its current turn. It keeps its tasks and its unread messages.')}</p>
    </ActionDialog>
  );
}

export function ResumeDialog({ sessionId, title }: { sessionId: string; title: string }): ReactNode {
  const { team } = useTeamScreen();
  const trpc = useTRPC();
  const resumeLead = useMutation(trpc.team.resume.mutationOptions({ onSuccess: closeDialog }));
  const resumeNeighbour = useMutation(trpc.neighbours.resume.mutationOptions({ onSuccess: closeDialog }));
  const resume = sessionId === team.id ? resumeLead : resumeNeighbour;
  const target = { teamId: team.id, sessionId };
  return (
    <ActionDialog
      title={t('Load this session in dsh')}
      eyebrow={title}
      request={resume}
      obstacle={useObstacle('page')}
      submitLabel={t('Load')}
      onSubmit={(requestId) => resume.mutate({ ...target, requestId })}
    >
      <p>{t('This does what opening it in dsh Web does, which is more than reading it:')}</p>
      <ul className="list-disc space-y-0.5 pl-5">
        <li>{t('This dsh takes the session’s write lock.')}</li>
        <li>{t('An old log is moved to the current format, which an older dsh cannot open.')}</li>
        <li>{t('Overdue reminders and undelivered messages can start turns.')}</li>
      </ul>
    </ActionDialog>
  );
}
