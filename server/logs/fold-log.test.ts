import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GeneratedSession } from '@/e2e/support/generated-session';
import { folderWith } from '@/e2e/support/hub';
import { LARGE_TEAM, recordedText } from '@/e2e/support/logs';
import { emptySession, foldEvents } from '@/lib/session/fold';
import { foldLog } from './fold-log';
import { withOpenLog } from './open-log';

const plan = { id: 'root', cwd: '/srv/app', seed: 7, createdAt: 1000, teammateIds: ['ada'] };

test.each([
  ['recorded', () => recordedText(LARGE_TEAM)],
  ['generated', async () => (await GeneratedSession.of(plan, 600)).frames.join('')],
])('a %s log folds the same in lazy batches as one event at a time', async (_kind, load) => {
  const location = { kind: 'file', path: join(folderWith(), 'log') };
  writeFileSync(location.path, await load());
  const { events, position } = await withOpenLog({ location }, ({ parse }) => parse({}));
  const stepwise = events.reduce((state, event) => foldEvents(state, [event]), emptySession(position.header));
  expect((await foldLog({ location })).state).toEqual(stepwise);

  // A lazy field holds on to the output that it is read from.
  const fields = events.flatMap((event) => Object.values(Object.getOwnPropertyDescriptors(event)));
  expect(fields.every((field) => 'value' in field)).toBe(true);
});
