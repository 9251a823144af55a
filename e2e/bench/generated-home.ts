/** A dsh home with a long past. Of every ten sessions, one is a Lead, three are its teammates and six are alone. */
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { range, unique } from 'remeda';
import type { Dsh } from '@/rig/dsh';
import { GeneratedSession, headerText, logPathOf, type SessionPlan } from '../support/generated-session';
import { writeFiles } from '../support/logs';
import { compressFrames } from './reading-tools';

const VARIANTS = 20;
const WORKSPACES = 25;
const TEAMMATES = 3;
const GROUP_SIZE = 10;
const MINUTE_MS = 60_000;
const PAST_MS = 90 * 24 * 60 * MINUTE_MS;
const GROUP = '#group#';

/** Group 0 is the newest. A body is generated once for each variant, and gets each group's ids put in. */
export async function writeHome(dsh: Dsh, home: string, sessionCount: number): Promise<void> {
  const start = Date.now() - PAST_MS;
  const planOf = (group: number | typeof GROUP, place: number, seed: number): SessionPlan => ({
    id: `session-${group}-${place}`,
    cwd: `/srv/project-${group === GROUP ? 0 : group % WORKSPACES}`,
    seed,
    createdAt: group === GROUP ? start : start - group * MINUTE_MS,
    parentId: place > 0 && place <= TEAMMATES ? `session-${group}-0` : undefined,
    teammateIds: place === 0 ? range(1, TEAMMATES + 1).map((mate) => `session-${group}-${mate}`) : undefined,
  });
  const bodies: string[][] = [];
  for (const seed of range(0, VARIANTS * GROUP_SIZE)) {
    const place = seed % GROUP_SIZE;
    const frameCount = place === 0 ? 40 : 8 + (seed % 13);
    bodies.push((await GeneratedSession.of(planOf(GROUP, place, seed), frameCount)).frames.slice(1));
  }

  const sessions = range(0, sessionCount).map((index) => {
    const [group, seed] = [Math.floor(index / GROUP_SIZE), index % bodies.length];
    const plan = planOf(group, index % GROUP_SIZE, seed);
    const body = (bodies[seed] ?? []).map((text) => text.replaceAll(GROUP, String(group)));
    return { plan, texts: [headerText(plan), ...body] };
  });
  const texts = unique(sessions.flatMap((session) => session.texts));
  const frames = await compressFrames(dsh, texts);
  const frameOf = new Map(texts.map((text, index) => [text, frames[index] ?? Buffer.alloc(0)]));
  for (const session of sessions) {
    const path = logPathOf(session.plan);
    writeFiles(home, { [path]: Buffer.concat(session.texts.flatMap((text) => frameOf.get(text) ?? [])) });
    const writtenAt = new Date(session.plan.createdAt);
    utimesSync(join(home, path), writtenAt, writtenAt);
  }
}
