/** What must hold on every generation of dsh. `tree` is a stand-in service on the real subagent runtime. */
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { omit } from 'remeda';
import { teamOf, watchTeam } from './support/api';
import { test } from './support/fixtures';
import { randomOperations, toServiceCall } from './support/random-operations';

const SEEDS = [1, 2, 3];
const STEPS = 200;
const refusedWith = (reason, code = 'PRECONDITION_FAILED') => ({ data: { code, reason } });

for (const harness of ['0.2.1', '0.1.5', 'tree'] as const) {
  test.describe(`dsh ${harness}`, () => {
    // A roster's task view names the owner, and a tree's gives its id.
    const inDshTerms = (task) =>
      omit(task, ['findings', 'overlaps', 'since', 'reopenedAt', ...(harness === 'tree' ? [] : ['ownerId'])]);
    const ownerIn = (task) => task.ownerId ?? task.ownerName;
    const addressOf = (agent, name) => (harness === 'tree' ? agent.id : name);

    test('the streamed board equals listTasks after every step of random operations', async ({
      sharedRig,
    }) => {
      const rig = await sharedRig(harness);
      const accepted = new Set();
      const seen = { refusals: 0, overlaps: 0, blocked: 0 };
      for (const seed of SEEDS) {
        const { id, lead, ada, bob } = await rig.startTeam();
        const watch = watchTeam(rig.api, id);
        const owners = [addressOf(lead, 'lead'), addressOf(ada, 'ada'), addressOf(bob, 'bob'), 'nobody'];
        let board = await lead.listTasks();
        for (const [index, step] of randomOperations(seed, STEPS).entries()) {
          const { action, method, request } = toServiceCall(step, board, owners);
          await [lead, lead, lead, ada, bob][step.caller % 5].service(method, request).then(
            () => accepted.add(action),
            () => (seen.refusals += 1),
          );
          board = await lead.listTasks();
          seen.overlaps += board.filter((task) => task.writeScopeWarnings.length > 1).length;
          seen.blocked += board.filter((task) => task.status === 'pending' && !task.ready).length;
          const message = `seed ${seed}, step ${index}: ${JSON.stringify(request)}`;
          await expect
            .poll(() => watch.team?.tasks.map(inDshTerms), { message, intervals: [5] })
            .toEqual(board);
        }
        watch.stop();
      }
      expect([...accepted].sort()).toEqual([
        'claim',
        'complete',
        'create',
        'delete',
        'edit',
        'reassign',
        'release',
        'reopen',
        'set_dependencies',
        'unassign',
      ]);
      expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
    });

    test('assigns, takes over and unassigns through the service', async ({ sharedRig }) => {
      const rig = await sharedRig(harness);
      const { id, lead, ada } = await rig.startTeam();
      const moves = [
        [ada.id, addressOf(ada, 'ada'), 'in_progress'],
        [id, addressOf(lead, 'lead'), 'in_progress'],
        [null, undefined, 'pending'],
      ];
      for (const [index, [ownerId, ownerInDsh, status]] of moves.entries()) {
        const task = await rig.api.task.reassign.mutate({
          teamId: id,
          taskId: 'task-1',
          expectedRevision: index + 1,
          ownerId,
        });
        const [inDsh] = await lead.listTasks();
        expect([ownerIn(inDsh), inDsh.status, inDsh.revision]).toEqual([ownerInDsh, status, index + 2]);
        expect(inDshTerms(task)).toEqual({ ...inDsh, followUps: [] });
      }
    });

    test('passes on each of dsh’s refusals, changes nothing, and journals them', async ({ sharedRig }) => {
      const rig = await sharedRig(harness);
      const { id, lead, ada } = await rig.startTeam();
      await lead.service('updateTask', { taskId: 'task-3', expectedRevision: 1, action: 'claim' });
      await lead.service('updateTask', { taskId: 'task-3', expectedRevision: 2, action: 'complete' });
      const before = await lead.listTasks();
      const reassign = (taskId, expectedRevision, ownerId = ada.id) =>
        rig.api.task.reassign.mutate({ teamId: id, taskId, expectedRevision, ownerId });

      await expect(reassign('task-1', 7)).rejects.toMatchObject(
        refusedWith('TEAM_TASK_STALE_REVISION', 'CONFLICT'),
      );
      await expect(reassign('task-2', 1)).rejects.toMatchObject(refusedWith('TEAM_TASK_BLOCKED'));
      await expect(reassign('task-3', 3)).rejects.toMatchObject(refusedWith('TEAM_TASK_INVALID_TRANSITION'));
      await expect(reassign('task-9', 1)).rejects.toMatchObject(refusedWith('TEAM_TASK_NOT_FOUND'));
      // An owner is a Session id on every generation, so a name is unknown too.
      await expect(reassign('task-1', 1, 'ada')).rejects.toMatchObject(refusedWith('TEAM_MEMBER_NOT_FOUND'));

      expect(await lead.listTasks()).toEqual(before);
      const journal = await rig.api.team.journal.query({ teamId: id });
      expect(journal.map(({ outcome }) => outcome.status)).toEqual(Array(5).fill('refused'));
    });

    test('interrupts the old owner, and wakes the new one with a message from a person', async ({
      sharedRig,
    }) => {
      const rig = await sharedRig(harness);
      const { id, ada, bob } = await rig.startTeam();
      await ada.service('updateTask', { taskId: 'task-1', expectedRevision: 1, action: 'claim' });
      await bob.endTurn('Nothing to do.');
      await expect.poll(() => rig.dsh.rig.runningAgents()).not.toContain(bob.id);

      const request = { teamId: id, taskId: 'task-1', expectedRevision: 2, ownerId: bob.id };
      const { followUps } = await rig.api.task.reassign.mutate({
        ...request,
        notify: true,
        interrupt: true,
        reason: 'ada is stuck',
      });

      expect(followUps).toMatchObject([
        { kind: 'interrupt', memberId: ada.id, outcome: { status: 'applied' } },
        { kind: 'message', memberId: bob.id, outcome: { status: 'applied' } },
        { kind: 'message', memberId: ada.id, outcome: { status: 'applied' } },
      ]);
      await expect
        .poll(() => bob.heard.at(-1))
        .toMatch(/from a person.*\ntask-1 is now assigned to you.*ada is stuck/);
      // Her model was never answered, so only an interrupt lets her hear anything.
      await expect.poll(() => ada.heard.at(-1)).toMatch(/task-1 has been reassigned/);
      await expect
        .poll(() => rig.api.team.messages.query({ teamId: id }))
        .toContainEqual(
          expect.objectContaining({
            targetId: bob.id,
            fromOperator: true,
            receipt: 'taken-up',
            text: expect.stringMatching(/^This is from a person/),
          }),
        );
    });

    test('creates, edits, orders, releases, completes, reopens and deletes through the service', async ({
      sharedRig,
    }) => {
      const rig = await sharedRig(harness);
      const { id: teamId, lead } = await rig.startTeam();
      let task = await rig.api.task.create.mutate({
        teamId,
        subject: 'New',
        description: 'Text.',
        blockedBy: ['task-2'],
      });
      const cycle = rig.api.task.setDependencies.mutate({
        teamId,
        taskId: 'task-2',
        expectedRevision: 1,
        blockedBy: [task.id],
      });
      await expect(cycle).rejects.toThrow('task-2 would wait for task-4, which waits for task-2');
      const steps = [
        ['edit', { writeScopes: ['docs/'] }],
        ['setDependencies', { blockedBy: [] }],
        ['reassign', { ownerId: teamId }],
        ['release'],
        ['reassign', { ownerId: teamId }],
        ['complete'],
        ['reopen'],
      ];
      for (const [procedure, fields] of steps) {
        task = await rig.api.task[procedure].mutate({
          teamId,
          taskId: task.id,
          expectedRevision: task.revision,
          ...fields,
        });
        expect(task, procedure).toMatchObject((await lead.listTasks())[3]);
      }
      expect(task).toMatchObject({ revision: 8, writeScopes: ['docs'], blockedBy: [], ready: true });
      await rig.api.task.delete.mutate({ teamId, taskId: task.id, expectedRevision: 8 });
      expect(await lead.listTasks()).toHaveLength(3);
    });

    test('tells the Lead agent when it is made the owner', async ({ sharedRig }) => {
      const rig = await sharedRig(harness);
      const { id, lead } = await rig.startTeam();
      await lead.endTurn('Waiting.');
      await rig.api.task.reassign.mutate({
        teamId: id,
        taskId: 'task-1',
        expectedRevision: 1,
        ownerId: id,
        notify: true,
      });
      await expect.poll(() => lead.heard.at(-1)).toContain('task-1 is now assigned to you');
    });

    test('reports who is running, and who has stopped or failed', async ({ sharedRig }) => {
      const rig = await sharedRig(harness);
      const { id, ada, bob } = await rig.startTeam();
      const members = async () => (await teamOf(rig.api, id)).members;
      await expect.poll(members).toMatchObject([
        { id, name: 'lead', role: 'lead', status: 'running', model: 'deepseek-flash' },
        { id: ada.id, role: 'teammate', parentId: id, status: 'running', assignable: true },
        { id: bob.id, role: 'teammate', parentId: id, status: 'running', assignable: true },
      ]);
      await ada.endTurn('Done.');
      await bob.failTurn('Insufficient Balance');
      const stopped = expect.stringMatching(/^(idle|inactive)$/);
      await expect
        .poll(members)
        .toMatchObject([
          { status: 'running' },
          { status: stopped, lastTurn: { outcome: 'completed' } },
          { status: stopped, lastTurn: { outcome: 'error', error: 'Insufficient Balance' } },
        ]);
    });

    test('the bridge runs a repeated command once, and refuses a caller without its secret', async ({
      sharedRig,
    }) => {
      const rig = await sharedRig(harness);
      const { id, lead } = await rig.startTeam();
      const folder = join(rig.dsh.home, 'team-dashboard', 'bridges');
      const { port, secret } = JSON.parse(await readFile(join(folder, ...(await readdir(folder))), 'utf8'));
      const body = JSON.stringify({
        id: `once-${id}`,
        leadId: id,
        command: { kind: 'reassign', taskId: 'task-1', expectedRevision: 1, ownerId: id },
      });
      const send = (key) =>
        fetch(`http://127.0.0.1:${port}/commands`, {
          method: 'POST',
          body,
          headers: { authorization: `Bearer ${key}` },
        });

      expect((await send('x'.repeat(secret.length))).status).toBe(401);
      expect((await lead.listTasks())[0].revision).toBe(1);
      expect(await (await send(secret)).json()).toEqual({ ok: true, taskId: 'task-1', revision: 2 });
      expect(await (await send(secret)).json()).toEqual({ ok: true, taskId: 'task-1', revision: 2 });
    });
  });
}
