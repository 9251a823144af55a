import { useId, useState, type FormEvent, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/i18n/translate';

/** A link that is opened in a tab signs the side panel in only if both have one host name. This always does. */
export function PanelSignIn(): ReactNode {
  const id = useId();
  const [link, setLink] = useState('');
  const [isRefused, setRefused] = useState(false);

  function submit(event: FormEvent): void {
    event.preventDefault();
    const token = /[?&]token=([\w-]+)/.exec(link)?.[1];
    setRefused(!token);
    if (token) location.replace(`${location.pathname}?token=${token}`);
  }

  return (
    <form onSubmit={submit} className="space-y-2 pt-2">
      <label htmlFor={id} className="block leading-5 text-muted">
        {t('Or paste the link here:')}
      </label>
      <div className="flex gap-1.5">
        <input
          id={id}
          value={link}
          onChange={({ target }) => setLink(target.value)}
          autoComplete="off"
          spellCheck={false}
          aria-invalid={isRefused}
          className="h-7 min-w-0 grow rounded-md border border-line-strong bg-surface px-2"
        />
        <Button type="submit" variant="primary">
          {t('Sign in')}
        </Button>
      </div>
      {isRefused && (
        <p role="alert" className="text-bad">
          {t('That is not one of the dashboard’s links. Copy the whole line from its terminal.')}
        </p>
      )}
    </form>
  );
}
