/** Random boards for property tests: any states, scopes and dependencies, without a cycle, in any order. */
import fc from 'fast-check';
import type { DatedTask } from '@/lib/team/model';
import { aTask } from './teams';

const fields = fc.record({
  status: fc.constantFrom('pending', 'pending', 'in_progress', 'completed'),
  writeScopes: fc.subarray(['src', 'src/a', 'src/a/b', 'src/ab', 'docs'], { maxLength: 2 }),
  blockers: fc.uniqueArray(fc.integer({ min: 1, max: 12 }), { maxLength: 5 }),
});

export const anyBoard: fc.Arbitrary<DatedTask[]> = fc
  .array(fields, { maxLength: 14, size: 'max' })
  .map((tasks) =>
    tasks.map(({ blockers, ...rest }, index) => {
      const blockedBy = blockers.filter((number) => number <= index).map((number) => `task-${number}`);
      return aTask(index + 1, { ...rest, blockedBy });
    }),
  )
  .chain((tasks) => fc.shuffledSubarray(tasks, { minLength: tasks.length }));
