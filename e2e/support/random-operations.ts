/** Seeded operations on a Team's board, valid and invalid, for comparing our fold with dsh's own answers. */
import fc from 'fast-check';
import type { DshTask } from '@/rig/scripted-agent';

/** Near misses on purpose: a prefix that is no folder, another case, a glob, and forms that dsh normalises. */
const SCOPES = [
  'src',
  'src/a',
  'src/ab',
  'src/a/b',
  './src/a/',
  'src\\a\\b\\c.js',
  'SRC/a',
  'src/*',
  'docs',
  'docs/指南 1.md',
  '../out',
];
const ACTIONS = [
  'claim',
  'claim',
  'claim',
  'complete',
  'complete',
  'reassign',
  'reassign',
  'unassign',
  'release',
  'reopen',
  'edit',
  'set_dependencies',
  'delete',
] as const;
const MAX_TASKS = 12;

const operation = fc.record({
  action: fc.constantFrom('create', 'create', ...ACTIONS),
  task: fc.nat(),
  caller: fc.nat(),
  owner: fc.nat(),
  stale: fc.nat(19).map((roll) => roll === 0),
  blockers: fc.array(fc.nat(), { maxLength: 2 }),
  writeScopes: fc.array(fc.constantFrom(...SCOPES), { maxLength: 3 }),
});
export type Operation = typeof operation extends fc.Arbitrary<infer T> ? T : never;

export function randomOperations(seed: number, count: number): Operation[] {
  return fc.sample(operation, { seed, numRuns: count, unbiased: true });
}

export interface ServiceCall {
  action: string;
  method: 'createTask' | 'updateTask';
  request: object;
}

/** Aims an operation at the board as it is now. `owners` are in the form that this dsh wants. */
export function toServiceCall(step: Operation, board: DshTask[], owners: string[]): ServiceCall {
  const { action, writeScopes } = step;
  const blockedBy = step.blockers.flatMap((pick) => board[pick % board.length]?.id ?? []);
  const task = board[step.task % board.length];
  if (!task || (action === 'create' && board.length < MAX_TASKS)) {
    const request = { subject: ` Task ${step.task} 任务 `, description: 'One\ntwo', blockedBy, writeScopes };
    return { action: 'create', method: 'createTask', request };
  }
  const fields: Record<string, object | undefined> = {
    create: { action: 'delete' },
    unassign: { action: 'reassign' },
    reassign: { owner: owners[step.owner % owners.length] },
    edit: { subject: `Edited ${step.owner}`, writeScopes },
    set_dependencies: { blockedBy },
  };
  const request = {
    taskId: task.id,
    expectedRevision: task.revision + Number(step.stale),
    action,
    ...fields[action],
  };
  return { action: action === 'create' ? 'delete' : action, method: 'updateTask', request };
}
