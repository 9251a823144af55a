/** Teams as plain values, for tests of the pure functions. */
import { deriveTeam } from '@/lib/team/derive';
import type { DatedTask, Member, Team, TeamRecord } from '@/lib/team/model';
import { DEFAULT_THRESHOLDS } from '@/lib/team/thresholds';

export function aTask(number: number, fields: Partial<DatedTask> = {}): DatedTask {
  return {
    id: `task-${number}`,
    revision: 1,
    subject: `Task ${number}`,
    description: 'Text.',
    status: 'pending',
    blockedBy: [],
    writeScopes: [],
    since: 0,
    ...fields,
  };
}

export function aRunningTask(number: number, ownerId: string, fields: Partial<DatedTask> = {}): DatedTask {
  return aTask(number, { status: 'in_progress', ownerId, ...fields });
}

export function aMember(id: string, fields: Partial<Member> = {}): Member {
  const place =
    id === 'lead'
      ? ({ role: 'lead', depth: 0 } as const)
      : ({ role: 'teammate', depth: 1, parentId: 'lead' } as const);
  return { id, name: id, assignable: true, status: 'running', ...place, ...fields };
}

export function aRecord(fields: Partial<TeamRecord> = {}): TeamRecord {
  const facts = {
    id: 'lead',
    title: 'A Team',
    cwd: '/srv/app',
    createdAt: 0,
    updatedAt: 0,
    membership: 'roster' as const,
    enabled: true,
    archived: false,
    forked: false,
  };
  return {
    ...facts,
    link: { state: 'live' },
    warnings: [],
    thresholds: DEFAULT_THRESHOLDS,
    snoozes: [],
    members: ['lead', 'ada', 'bob'].map((id) => aMember(id)),
    tasks: [],
    ...fields,
  };
}

export function aTeam(fields: Partial<TeamRecord> = {}, now = 0): Team {
  return deriveTeam(aRecord(fields), now);
}
