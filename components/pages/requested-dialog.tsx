import type { ReactNode } from 'react';
import { SettingsDialog } from '@/components/attention/settings-dialog';
import { ChecksDialog } from '@/components/audit/checks-dialog';
import { ExportDialog } from '@/components/audit/export-dialog';
import { ShareDialog } from '@/components/audit/share-dialog';
import { SendBackDialog } from '@/components/audit/send-back-dialog';
import { VerdictDialog } from '@/components/audit/verdict-dialog';
import { EndReviewDialog, WaiveDialog } from '@/components/audit/waiver-dialogs';
import type { DialogRequest } from '@/components/state/dialogs';
import {
  InterruptDialog,
  MessageDialog,
  NoteDialog,
  ResumeDialog,
} from '@/components/actions/member-dialogs';
import { Palette } from '@/components/actions/palette';
import { ReassignDialog } from '@/components/actions/reassign-dialog';
import { BlockersDialog, CreateDialog, EditDialog } from '@/components/actions/task-dialogs';
import { TransitionDialog } from '@/components/actions/transition-dialog';
import { AnswerDialog } from '@/components/actions/answer-dialog';
import { HandOverDialog } from '@/components/actions/hand-over-dialog';
import { CancelOrderDialog, OrderDialog } from '@/components/actions/order-dialogs';
import { AddMemberDialog, StopTeamDialog } from '@/components/actions/team-dialogs';
import { columnOf } from '@/lib/team/columns';

export function RequestedDialog({ request }: { request: DialogRequest }): ReactNode {
  switch (request.kind) {
    case 'reassign':
      return columnOf(request.task) === 'blocked' ? (
        <OrderDialog {...request} />
      ) : (
        <ReassignDialog {...request} />
      );
    case 'cancel-order':
      return <CancelOrderDialog task={request.task} />;
    case 'hand-over':
      return <HandOverDialog memberId={request.memberId} />;
    case 'answer':
      return <AnswerDialog waiting={request.waiting} />;
    case 'add-member':
      return <AddMemberDialog />;
    case 'stop-team':
      return <StopTeamDialog />;
    case 'create':
      return <CreateDialog />;
    case 'edit':
      return <EditDialog task={request.task} />;
    case 'blockers':
      return <BlockersDialog task={request.task} />;
    case 'transition':
      return <TransitionDialog {...request} />;
    case 'message':
      return <MessageDialog {...request} />;
    case 'interrupt':
      return <InterruptDialog {...request} />;
    case 'note':
      return <NoteDialog {...request} />;
    case 'resume':
      return <ResumeDialog {...request} />;
    case 'settings':
      return <SettingsDialog />;
    case 'verdict':
      return <VerdictDialog {...request} />;
    case 'waive':
      return <WaiveDialog {...request} />;
    case 'end-review':
      return <EndReviewDialog {...request} />;
    case 'send-back':
      return <SendBackDialog task={request.task} />;
    case 'export':
      return <ExportDialog />;
    case 'share':
      return <ShareDialog />;
    case 'checks':
      return <ChecksDialog />;
    case 'palette':
      return <Palette />;
  }
}
