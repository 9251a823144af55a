/** States in words, shared by the pages and the CLI. */
import { failureOf } from './members';
import type { Link, LinkState, Member } from './model';

export interface Activity {
  label: string;
  tone: 'working' | 'resting' | 'failed' | 'unknown';
}

/** Without the bridge, the log says only how the last turn stood. An open turn does not prove a running agent. */
const LAST_TURN_WORDS = new Map([
  ['open', 'Last seen mid-turn'],
  ['completed', 'Finished its turn'],
  ['aborted', 'Turn interrupted'],
  ['interrupted', 'Turn cut short'],
]);

export function describeActivity(member: Member): Activity {
  if (failureOf(member) !== undefined) return { label: 'Failed', tone: 'failed' };
  switch (member.status) {
    case 'running':
      return { label: 'Working', tone: 'working' };
    case 'provisioning':
      return { label: 'Starting', tone: 'resting' };
    case 'idle':
    case 'inactive':
      return { label: 'Idle', tone: 'resting' };
    default: {
      const outcome = member.lastTurn?.outcome;
      const label =
        outcome === undefined ? 'Status unknown' : (LAST_TURN_WORDS.get(outcome) ?? `Turn ended: ${outcome}`);
      return { label, tone: 'unknown' };
    }
  }
}

const LINK_WORDS: Record<LinkState, { label: string; meaning: string }> = {
  live: { label: 'Live', meaning: 'Connected to the dsh that runs this Team.' },
  'lead-not-loaded': { label: 'Logs only', meaning: 'dsh is running, but this Team’s Lead is not loaded.' },
  'no-bridge': { label: 'Logs only', meaning: 'Following the logs. No running dsh is connected.' },
  'bridge-incompatible': {
    label: 'Logs only',
    meaning: 'Following the logs. The bridge is of another version.',
  },
  'no-team-service': { label: 'Read-only', meaning: 'Connected to dsh, where Agent Teams is switched off.' },
  'unknown-team-service': {
    label: 'Read-only',
    meaning: 'Connected to a dsh whose Team service is not known.',
  },
  copy: { label: 'Recorded', meaning: 'Opened from a copy of the logs.' },
};

export function describeLink(link: Link): { label: string; meaning: string } {
  return LINK_WORDS[link.state];
}
