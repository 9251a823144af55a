/** What an audit needs of the live Teams, as plain data that can cross to another thread. */
import { omit } from 'remeda';
import type { AuditSources } from '@/lib/audit/build';
import type { Neighbour } from '@/lib/audit/neighbours';
import type { LogLocation } from '@/server/logs/location';
import { warningsAbout } from '@/server/sources/log-warnings';
import type { AssembledTeam } from '@/server/teams/assemble-team';

export interface LogToAudit {
  sessionId: string;
  path: string;
  location: LogLocation;
  /** Changes whenever the board's reading of the log moves. */
  stamp: string;
  hasWarnings: boolean;
}

export interface TeamLogs {
  teamId: string;
  own: LogToAudit[];
  /** One list for each neighbour. */
  beside: LogToAudit[][];
  /** Commands that count as checks, besides the built-in ones. */
  checks: string[];
  /** Where its recording would be: in a dsh home, or in one state of a bundle. */
  recording?: { folder: string } | { bundle: string; stamp: string };
}

export interface AuditInput extends Omit<AuditSources, 'ledgers' | 'unseenIds' | 'neighbours' | 'recording'> {
  logs: TeamLogs;
  /** In the order of `logs.beside`. */
  neighbourBoards: Omit<Neighbour, 'ledgers'>[];
  /** The members whose logs were incomplete when a bundle was made of them. */
  cutIds: string[];
  /** Whether the content of files may be shown at all. */
  diffs: boolean;
  /** Changes whenever anything else here does. */
  stamp: string;
}

export function logsToAudit({ sessions }: AssembledTeam): LogToAudit[] {
  return sessions.map(({ log, state }) => ({
    sessionId: state.header.id,
    path: log.found.path,
    location: log.found.location,
    stamp: JSON.stringify(omit({ ...log.cursor }, ['header'])),
    hasWarnings: warningsAbout(log).length > 0,
  }));
}
