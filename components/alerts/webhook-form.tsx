import type { ReactNode } from 'react';
import { Button, TextButton } from '@/components/ui/button';
import { Choice, TextField } from '@/components/ui/fields';
import { t } from '@/lib/i18n/translate';
import {
  describeFormat,
  problemWithAddress,
  problemWithSecret,
  SECRET_PREFIX,
  WEBHOOK_FORMATS,
  type WebhookFormat,
} from '@/lib/webhooks';

interface Draft {
  format: WebhookFormat;
  url: string;
  secret: string;
}

export const NO_DRAFT: Draft = { format: 'json', url: '', secret: '' };

/** Keeps both secrets out of the browser's form history and its spelling service. */
const PRIVATE = { autoComplete: 'off', spellCheck: false, autoCapitalize: 'off' };

interface WebhookFormProps {
  draft: Draft;
  onChange: (draft: Draft) => void;
  onSubmit: (draft: Draft) => void;
}

export function WebhookForm({ draft, onChange, onSubmit }: WebhookFormProps): ReactNode {
  const { format, url, secret } = draft;
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(format === 'slack' ? { ...draft, secret: '' } : draft);
      }}
    >
      <fieldset>
        <legend className="mb-1 text-xs font-medium">{t('A new webhook’s format')}</legend>
        <div className="grid grid-cols-2 overflow-hidden rounded-md border bg-surface half:grid-cols-4">
          {WEBHOOK_FORMATS.map((one) => (
            <Choice
              key={one}
              name="format"
              checked={one === format}
              onChange={() => onChange({ ...draft, format: one })}
            >
              {describeFormat(one)}
            </Choice>
          ))}
        </div>
      </fieldset>
      <TextField
        {...PRIVATE}
        inputMode="url"
        label={t('Webhook address')}
        hint={t('It is kept as a secret, and is not shown again.')}
        problem={problemWithAddress(url.trim())}
        value={url}
        onChange={(text) => onChange({ ...draft, url: text })}
      />
      {format !== 'slack' && (
        <TextField
          {...PRIVATE}
          label={t('Signing secret (optional)')}
          hint={
            format === 'json'
              ? t('It signs each message as Standard Webhooks. Copy it to the receiver before you add this.')
              : t('From the bot’s security settings. If the bot asks for a keyword, use “dsh”.')
          }
          problem={problemWithSecret(format, secret.trim())}
          value={secret}
          onChange={(text) => onChange({ ...draft, secret: text })}
        />
      )}
      <div className="flex items-center gap-2">
        {format === 'json' && (
          <TextButton onClick={() => onChange({ ...draft, secret: newSecret() })}>
            {t('Make a secret')}
          </TextButton>
        )}
        <Button type="submit" variant="primary" className="ml-auto">
          {t('Add the webhook')}
        </Button>
      </div>
    </form>
  );
}

function newSecret(): string {
  return SECRET_PREFIX + btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))));
}
