import { expect, test } from 'vitest';
import { AUDIT_SHAPES } from '@/e2e/support/audit-shapes';
import { TeamScript } from '@/e2e/support/team-script';
import { renderReport } from '@/server/review/report/render';

function auditOf(shape, count) {
  const team = new TeamScript();
  AUDIT_SHAPES[shape](team, count);
  return team.audit();
}

test.each(Object.keys(AUDIT_SHAPES))(
  'with %s, three times the tasks make about three times the report',
  async (shape) => {
    const sizeAt = async (count) => {
      const report = await auditOf(shape, count);
      return [renderReport('md', [report], []).length, JSON.stringify(report.findings).length];
    };
    const [small, large] = [await sizeAt(40), await sizeAt(120)];
    expect(large[0] / small[0]).toBeLessThan(3.3);
    expect(large[1] / small[1]).toBeLessThan(3.3);
  },
  60_000,
);

test('one file under task after task is one finding of each kind, on every task', async () => {
  const { findings } = await auditOf('a notes file between tasks', 10);
  expect(findings.map(({ kind, taskIds, sources }) => [kind, taskIds.length, sources.length])).toEqual([
    ['write-outside-scope', 10, 10],
    ['write-after-completion', 10, 10],
    ['shared-file', 10, 10],
  ]);
});

test.each([
  [20, 20, undefined],
  [21, 1, 21],
])('%i files outside one task’s scopes make %i findings', async (files, count, paths) => {
  const team = new TeamScript();
  team.create({ writeScopes: ['src'] });
  team.act('ada', 'claim', 1);
  for (let file = 0; file < files; file += 1) team.write('ada', `lib/${file}`);
  const { findings } = await team.audit();
  expect([findings.length, findings[0].paths?.length]).toEqual([count, paths]);
});
