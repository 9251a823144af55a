import { useState, type ReactNode } from 'react';
import { useTeamScreen } from '@/components/state/team-context';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/i18n/translate';
import { MemberTile } from './member-tile';

/** Enough for a Lead and a full flat roster. A subagent tree can be far larger, and would bury the board. */
const SHOWN_MEMBERS = 10;

export function Roster(): ReactNode {
  const { team } = useTeamScreen();
  const [expanded, setExpanded] = useState(false);
  const { members } = team;
  const shown = expanded ? members : members.slice(0, SHOWN_MEMBERS);
  return (
    <section aria-label={t('Members')}>
      <h2 className="sr-only items-center gap-1.5 font-medium wide:not-sr-only wide:flex wide:px-2 wide:pt-3 wide:pb-2">
        {t('Members')} <span className="font-normal text-muted">{members.length}</span>
      </h2>
      {/* On a phone it is one row that scrolls, so that the board starts on the first screen. */}
      <ul className="grid gap-1.5 max-half:-mx-4 max-half:auto-cols-[10rem] max-half:grid-flow-col max-half:overflow-x-auto max-half:px-4 half:grid-cols-[repeat(auto-fill,minmax(9rem,1fr))] wide:grid-cols-1 wide:gap-0">
        {shown.map((member) => (
          <MemberTile key={member.id} team={team} member={member} />
        ))}
      </ul>
      {members.length > SHOWN_MEMBERS && (
        <Button
          variant="quiet"
          className="mt-1 text-xs max-wide:-ml-2.5"
          onClick={() => setExpanded(!expanded)}
        >
          {expanded ? t('Show fewer') : t('Show all {count} members', { count: members.length })}
        </Button>
      )}
    </section>
  );
}
