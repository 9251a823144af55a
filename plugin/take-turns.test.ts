import { expect, test, vi } from 'vitest';

/** Each copy of the bridge loads the module afresh. */
async function copyNamed(name, events) {
  vi.resetModules();
  const { takeTurn } = await import('./take-turns');
  return takeTurn(() => {
    events.push(`${name} starts`);
    return () => events.push(`${name} stops`);
  });
}

test('a second copy stands by, and takes over when the first leaves', async () => {
  const events = [];
  const leaveFirst = await copyNamed('first', events);
  const leaveSecond = await copyNamed('second', events);
  expect(events).toEqual(['first starts']);
  leaveFirst();
  leaveSecond();
  expect(events).toEqual(['first starts', 'first stops', 'second starts', 'second stops']);
});

test('a copy that leaves while it stands by disturbs nothing, and never starts', async () => {
  const events = [];
  const leaveFirst = await copyNamed('first', events);
  (await copyNamed('second', events))();
  expect(events).toEqual(['first starts']);
  leaveFirst();
  expect(events).toEqual(['first starts', 'first stops']);
});
