/** Compares `audit --format json` with the ground truth of the script that made a recording. */
import assert from 'node:assert/strict';
import { pick, sortBy } from 'remeda';
import * as z from 'zod';
import type { AuditReport, Write } from '@/lib/audit/model';

const deed = z.looseObject({ leadId: z.string(), actorId: z.string() });
const taskIds = z.array(z.string());

export const auditTruthSchema = z.object({
  taskRevisions: z.array(
    deed.extend({ taskId: z.string(), revision: z.number(), action: z.string(), via: z.string() }),
  ),
  rejectedCalls: z.array(deed.extend({ code: z.string() })),
  fileWrites: z.array(
    deed.extend({
      tool: z.string(),
      path: z.string(),
      heldTasks: taskIds,
      insideHeldScopes: z.boolean().nullable(),
      afterCompletionOf: z.string().optional(),
      insideOtherRunningTasks: z.array(z.unknown()).optional(),
    }),
  ),
  failedWrites: z.array(deed.extend({ path: z.string(), code: z.string() })).default([]),
  waitingOnPerson: z
    .array(deed.extend({ args: z.looseObject({ command: z.string().optional() }) }))
    .default([]),
  bashCalls: z.array(deed.extend({ command: z.string(), exitCode: z.number().optional() })),
});

/** The script lists things in its own order, which two agents at work can make differ from the logs'. */
function assertSame(what: string, ours: unknown[], truth: unknown[]): void {
  const sorted = (rows: unknown[]): string[] =>
    sortBy(
      rows.map((row) => JSON.stringify(row)),
      (row) => row,
    );
  assert.deepEqual(sorted(ours), sorted(truth), `The ${what} differ.`);
}

export function compareAudit(report: AuditReport, truth: z.infer<typeof auditTruthSchema>): void {
  const own = <T extends { leadId: string }>(rows: T[]): T[] =>
    rows.filter(({ leadId }) => leadId === report.id);
  assertSame(
    'revisions',
    report.revisions.map(({ taskId, revision, action, actor }) => [taskId, revision, action, actor]),
    // The script knows who called the service, but the logs do not.
    own(truth.taskRevisions).map(({ taskId, revision, action, via, actorId }) => [
      taskId,
      revision,
      action,
      via === 'service' ? { kind: 'unknown' } : { kind: 'agent', id: actorId },
    ]),
  );
  assertSame(
    'refused attempts',
    report.attempts.map(({ actor, outcome, code }) => [actor, outcome, code]),
    own(truth.rejectedCalls).map(({ actorId, code }) => [{ kind: 'agent', id: actorId }, 'refused', code]),
  );

  const writes = own(truth.fileWrites);
  const ourRow = ({ actorId, path, taskIds: held, inScope }: Write): unknown => [
    actorId,
    path,
    held.toSorted(),
    inScope,
  ];
  const trueRows = (byShell: boolean): unknown[] =>
    writes
      .filter(({ tool }) => (tool === 'bash') === byShell)
      .map(({ actorId, path, heldTasks, insideHeldScopes }) => [
        actorId,
        path,
        heldTasks.toSorted(),
        insideHeldScopes,
      ]);
  assertSame('writes', report.writes.map(ourRow), trueRows(false));
  assertSame('shell writes', report.shellWrites.map(ourRow), trueRows(true));
  assertSame(
    'failed writes',
    report.toolErrors
      .filter(({ path }) => path !== undefined)
      .map((error) => pick(error, ['actorId', 'path', 'code'])),
    own(truth.failedWrites).map((error) => pick(error, ['actorId', 'path', 'code'])),
  );
  for (const { path, afterCompletionOf, insideOtherRunningTasks } of writes) {
    const has = (kind: string): boolean =>
      report.findings.some((finding) => finding.kind === kind && finding.path === path);
    assert.ok(!afterCompletionOf || has('write-after-completion'), `${path} was written after completion.`);
    assert.ok(
      !insideOtherRunningTasks || has('write-in-other-scope'),
      `${path} was written in another task's scope.`,
    );
  }

  // One that waits for approval is listed too, with no result.
  const waiting = own(truth.waitingOnPerson).flatMap(({ actorId, args: { command } }) =>
    command === undefined ? [] : { actorId, command, exitCode: undefined },
  );
  const commands = [...own(truth.bashCalls), ...waiting];
  const hasCode = (command: string): boolean =>
    commands.some((call) => call.command === command && call.exitCode !== undefined);
  assertSame(
    'commands',
    report.commands.map(({ actorId, command, exitCode }) => [
      actorId,
      command,
      hasCode(command) ? exitCode : undefined,
    ]),
    commands.map(({ actorId, command, exitCode }) => [actorId, command, exitCode]),
  );
}
