/** Teams as plain values, for tests of the pure functions. */
import { deriveTeam } from '@/lib/team/derive';
import type { TaskRecord } from '@/lib/team/events';
import type { Member, Team, TeamRecord } from '@/lib/team/model';

export function aTask(number: number, fields: Partial<TaskRecord> = {}): TaskRecord {
  return {
    id: `task-${number}`,
    revision: 1,
    subject: `Task ${number}`,
    description: 'Text.',
    status: 'pending',
    blockedBy: [],
    writeScopes: [],
    ...fields,
  };
}

export function aRunningTask(number: number, ownerId: string, fields: Partial<TaskRecord> = {}): TaskRecord {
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
    enabled: true,
    archived: false,
    forked: false,
  };
  return {
    ...facts,
    link: { state: 'live' },
    warnings: [],
    members: ['lead', 'ada', 'bob'].map((id) => aMember(id)),
    tasks: [],
    ...fields,
  };
}

export function aTeam(fields: Partial<TeamRecord> = {}): Team {
  return deriveTeam(aRecord(fields));
}
