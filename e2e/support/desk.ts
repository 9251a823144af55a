/** Helpers for tests of the Lead's own actions. */
import { expect, type Locator, type Page } from '@playwright/test';
import type { Team } from '@/lib/team/model';
import type { Dsh } from '@/rig/dsh';
import type { ScriptedAgent } from '@/rig/scripted-agent';
import { teamOf } from './api';
import type { TestRig } from './rig';

/** On a machine with no sandbox the rig switches approvals off. A call that is approved needs no sandbox. */
export const WITH_APPROVALS = {
  beforeStart: (dsh: Dsh) =>
    Promise.resolve(Object.assign(dsh.env, { DSH_PERMISSION_MODE: 'workspace-write' })),
};

export function escalate(lead: ScriptedAgent, command: string): ReturnType<ScriptedAgent['tryTool']> {
  return lead.tryTool('bash', {
    command,
    description: 'Run it',
    sandbox_permissions: 'danger-full-access',
    justification: 'It needs the network.',
  });
}

export function item(page: Page, text: string | RegExp): Locator {
  return page.getByRole('region', { name: 'Attention' }).getByRole('listitem').filter({ hasText: text });
}

export async function waitingId(rig: TestRig, teamId: string): Promise<string> {
  const read = async (): Promise<string | undefined> =>
    (await teamOf(rig.api, teamId))?.members[0]?.waiting?.id;
  await expect.poll(read).toBeTruthy();
  return (await read()) ?? '';
}

export function attentionOf(rig: TestRig, teamId: string): () => Promise<Team['attention'] | undefined> {
  return async () => (await teamOf(rig.api, teamId))?.attention;
}
