/** Actions on an agent: a member of this Team, or a neighbour. */
import { useMutation } from '@tanstack/react-query';
import { type ComponentProps, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useDraft } from '@/components/state/dialog-drafts';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { TextField } from '@/components/ui/fields';
import { t } from '@/lib/i18n/translate';
import { MAX_MESSAGE_LENGTH } from '@/lib/team/actions';
import { nameOf } from '@/lib/team/members';
import { ActionDialog } from './action-dialog';
import { describeInterrupt, MessageReceipt, Receipts } from './receipts';

export function MessageDialog({ memberId, text }: { memberId: string; text?: string }): ReactNode {
  const { team } = useTeamScreen();
  const send = useMutation(useTRPC().member.message.mutationOptions());
  const name = nameOf(team.members, memberId);
  const lastWords = team.members.find(({ id }) => id === memberId)?.lastWords;
  return (
    <ComposeDialog
      title={t('Message {name}', { name })}
      initialText={text}
      quoted={lastWords}
      result={<MessageReceipt name={name} messageId={send.data?.messageId} />}
      request={send}
      obstacle={useObstacle('member')}
      onSend={(words, requestId) => send.mutate({ teamId: team.id, requestId, memberId, text: words })}
    />
  );
}

export function NoteDialog({ sessionId, title }: { sessionId: string; title: string }): ReactNode {
  const { team } = useTeamScreen();
  const send = useMutation(useTRPC().neighbours.note.mutationOptions());
  return (
    <ComposeDialog
      title={t('Note to “{title}”', { title })}
      request={send}
      obstacle={useObstacle('page')}
      onSend={(text, requestId) => send.mutate({ teamId: team.id, requestId, sessionId, text })}
    />
  );
}

type ComposeProps = Pick<ComponentProps<typeof ActionDialog>, 'title' | 'request' | 'obstacle' | 'result'> & {
  /** What the message answers. */
  quoted?: string;
  initialText?: string;
  onSend: (text: string, requestId: string) => void;
};

function ComposeDialog({ initialText = '', quoted, onSend, ...dialog }: ComposeProps): ReactNode {
  const [text, setText] = useDraft(initialText);
  return (
    <ActionDialog
      {...dialog}
      submitLabel={t('Send')}
      onSubmit={text.trim() ? (requestId) => onSend(text, requestId) : undefined}
    >
      {quoted && <blockquote className="border-l-2 pl-3 whitespace-pre-wrap text-muted">{quoted}</blockquote>}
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
  const interrupt = useMutation(useTRPC().member.interrupt.mutationOptions());
  return (
    <ActionDialog
      title={t('Interrupt {name}', { name: nameOf(team.members, memberId) })}
      request={interrupt}
      result={
        <Receipts lines={[describeInterrupt(nameOf(team.members, memberId), interrupt.data?.wasIdle)]} />
      }
      obstacle={useObstacle('member')}
      submitLabel={t('Interrupt')}
      onSubmit={(requestId) => interrupt.mutate({ teamId: team.id, requestId, memberId })}
    >
      <p>{t('This ends its current turn. It keeps its tasks and its unread messages.')}</p>
      {memberId === team.id && (
        <p>
          {t('Its teammates go on, and the next one to finish wakes it. To keep it stopped, stop the Team.')}
        </p>
      )}
    </ActionDialog>
  );
}

export function ResumeDialog({ sessionId, title }: { sessionId: string; title: string }): ReactNode {
  const { team } = useTeamScreen();
  const trpc = useTRPC();
  const resumeLead = useMutation(trpc.team.resume.mutationOptions());
  const resumeNeighbour = useMutation(trpc.neighbours.resume.mutationOptions());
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
