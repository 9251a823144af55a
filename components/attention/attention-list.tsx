import clsx from 'clsx';
import { CircleCheck, CirclePause, Settings2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { openDialog } from '@/components/state/dialogs';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlActions } from '@/components/state/url-state';
import { Button } from '@/components/ui/button';
import { rich } from '@/components/ui/rich';
import { Ago } from '@/components/ui/time';
import { enumerate } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import type { Team } from '@/lib/team/model';
import { AttentionCount } from './attention-count';
import { AttentionRow } from './attention-row';
import { dialogFor, type Place, type Remedy } from './fixes';

/** More would push the board off half a screen. */
const SHOWN_ITEMS = 3;

export function AttentionList({ headlineOnly }: { headlineOnly: boolean }): ReactNode {
  const shownItems = headlineOnly ? 0 : SHOWN_ITEMS;
  const screen = useTeamScreen();
  const { team } = screen;
  const { attention, snoozed } = team;
  const [expanded, setExpanded] = useState(false);
  const { setParams } = useUrlActions();
  const row = {
    standing: screen,
    onOpen: (place: Place) =>
      setParams({ task: '', member: '', ...place, ...(place.view && { at: null }) }, 'push'),
    onFix: (fix: Remedy) => openDialog(dialogFor(team, fix)),
  };
  const folded = [
    attention.length > shownItems &&
      (headlineOnly ? t('Show') : t('{count} more', { count: attention.length - shownItems })),
    snoozed.length > 0 && t('{count} snoozed', { count: snoozed.length }),
  ].filter((words) => words !== false);

  return (
    <section
      aria-label={t('Attention')}
      className={clsx('rounded-xl border', attention.length > 0 && 'border-line-strong bg-surface')}
    >
      <div className="flex h-9 items-center gap-1 pr-1 pl-3">
        <h2 aria-live="polite" className="mr-auto flex min-w-0 items-center gap-2 font-medium">
          <Headline team={team} />
        </h2>
        {folded.length > 0 && (
          <Button variant="quiet" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
            {expanded ? t('Show less') : enumerate(folded)}
          </Button>
        )}
        <Button
          variant="quiet"
          aria-label={t('Attention settings')}
          onClick={() => openDialog({ kind: 'settings' })}
        >
          <Settings2 aria-hidden className="size-3.5" />
        </Button>
      </div>
      <ol className="divide-y border-t empty:hidden">
        {(expanded ? attention : attention.slice(0, shownItems)).map((item) => (
          <AttentionRow key={item.key} item={item} {...row} />
        ))}
        {expanded && snoozed.map((item) => <AttentionRow key={item.key} item={item} {...row} snoozed />)}
      </ol>
    </section>
  );
}

function Headline({ team: { attention, stoppedWithOpen, updatedAt } }: { team: Team }): ReactNode {
  if (attention.length > 0)
    return (
      <>
        {t('Needs attention')} <AttentionCount>{attention.length}</AttentionCount>
      </>
    );
  if (stoppedWithOpen) {
    return (
      <>
        <CirclePause aria-hidden className="size-3.5 text-muted" />
        <span className="font-normal text-muted">
          {rich('Stopped with {count} open, {ago}', {
            count: stoppedWithOpen,
            ago: <Ago time={updatedAt} />,
          })}
        </span>
      </>
    );
  }
  return (
    <>
      <CircleCheck aria-hidden className="size-3.5 text-good" />
      <span className="font-normal text-muted">{t('Nothing needs attention')}</span>
    </>
  );
}
