import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { closeDialog } from '@/components/state/dialogs';
import { explainActionError, useTRPC } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import { teamPath } from '@/components/state/team-path';
import { Button } from '@/components/ui/button';
import { TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { Overlay } from '@/components/ui/overlay';
import { Pending } from '@/components/ui/pending';
import { t } from '@/lib/i18n/translate';
import { describeTitle } from '@/lib/team/describe';

export function ShareDialog(): ReactNode {
  const { id: teamId, title } = useTeamScreen().team;
  const trpc = useTRPC();
  const { data, isError } = useQuery(trpc.link.get.queryOptions({ teamId }));
  const create = useMutation(trpc.link.create.mutationOptions());
  const revoke = useMutation(trpc.link.revoke.mutationOptions());
  const [copied, setCopied] = useState<string>();
  const link = data?.token && `${location.origin}${teamPath(teamId)}?view=audit&token=${data.token}`;
  const failure = create.error ?? revoke.error;
  return (
    <Overlay
      kind="dialog"
      title={t('Link to this Team')}
      eyebrow={describeTitle(title)}
      onClose={closeDialog}
      dismissible
    >
      <div className="space-y-3">
        <p>
          {t(
            'Whoever has the link can read this Team, give verdicts and export its audit. It opens nothing else, and cannot change anything in dsh.',
          )}
        </p>
        {!data && <Pending failed={isError} />}
        {link && (
          <TextField
            label={t('Reviewer link')}
            readOnly
            value={link}
            onChange={() => undefined}
            onFocus={({ target }) => target.select()}
            hint={t('It works wherever this address can be reached. For anyone else, export the audit.')}
          />
        )}
        {failure && (
          <Notice role="alert" tone="bad">
            {explainActionError(failure)}
          </Notice>
        )}
        <div className="flex justify-end gap-2">
          {link && <Button onClick={() => revoke.mutate({ teamId })}>{t('Revoke the link')}</Button>}
          {/* The clipboard exists only on localhost and over HTTPS. */}
          {data && (!link || window.isSecureContext) && (
            <Button
              variant="primary"
              onClick={() =>
                link
                  ? void navigator.clipboard.writeText(link).then(() => setCopied(link))
                  : create.mutate({ teamId })
              }
            >
              <span aria-live="polite">
                {!link ? t('Make a link') : copied === link ? t('Copied') : t('Copy')}
              </span>
            </Button>
          )}
        </div>
      </div>
    </Overlay>
  );
}
