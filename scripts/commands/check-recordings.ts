/**
 * Compares `status` with dsh's own answers and `audit` with the ground truth, for a folder of recordings. A
 * recording is a folder with `sessions/`, perhaps `export.zip`, and an `expected.json` that holds both.
 */
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { omit, pick } from 'remeda';
import * as z from 'zod';
import { comparable, textOfBundle } from '@/e2e/support/bundles';
import { runCli } from '@/rig/dashboard';
import { REPORT_FORMATS } from '@/lib/audit/formats';
import type { AuditReport } from '@/lib/audit/model';
import { MASK } from '@/lib/team/edits';
import type { Team, Warning } from '@/lib/team/model';
import { auditTruthSchema, compareAudit } from '../compare-audit';
import { StepError } from '../steps.mjs';
import { ensureBuilt } from './build';

const withId = z.looseObject({ id: z.string() });
const expectedSchema = z.object({
  leads: z.record(
    z.string(),
    z.object({ listTasks: z.array(withId), listMembers: z.array(withId), listDescendants: z.array(withId) }),
  ),
  groundTruth: auditTruthSchema.extend({
    sessions: z.array(withId),
    markers: z.array(z.object({ text: z.string() })).default([]),
  }),
});
const usageSchema = z
  .object({ inputTokens: z.number(), cacheReadTokens: z.number(), outputTokens: z.number() })
  .optional();
type Expected = z.infer<typeof expectedSchema>;

export async function main([folder]: string[]): Promise<void> {
  if (!folder || !existsSync(folder)) throw new StepError('Name a folder of recordings.');
  await ensureBuilt();
  const inputs = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => ['sessions', 'export.zip'].includes(basename(path)))
    .map((path) => join(folder, path));
  if (inputs.length === 0) throw new StepError(`${folder} holds no recording.`);
  for (const input of inputs) console.log(`${input}: ${await check(input)}`);
}

/** Each Team's bundle has to give the audit of its logs. Returns all the text in them. */
async function checkBundles(
  run: (...args: string[]) => Promise<string>,
  input: string,
  { teams }: { teams: AuditReport[] },
): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'dsh-team-bundles-'));
  const [file, texts] = [join(folder, 'team.dshreview'), [] as string[]];
  try {
    for (const team of teams) {
      await run('bundle', '--team', team.id, '--output', file);
      const again = await runCli(folder, ['audit', '--diffs', '--format', 'json', file]);
      const reports = (JSON.parse(again) as { teams: AuditReport[] }).teams;
      assert.deepEqual(
        reports.map(comparable),
        [comparable(team)],
        `The bundle of ${team.id} in ${input} differs`,
      );
      texts.push(await textOfBundle(readFileSync(file)));
    }
    return texts;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function check(input: string): Promise<string> {
  // A home that does not exist, so that the user's own settings play no part.
  const run = (...args: string[]): Promise<string> =>
    runCli(join(dirname(input), 'no-home'), [...args, input]);
  const printed = await run('status', '--json');
  const exported = new Map<string, string>();
  for (const format of REPORT_FORMATS)
    exported.set(format, await run('audit', '--diffs', '--format', format));
  const { teams, warnings } = JSON.parse(printed) as { teams: Team[]; warnings: Warning[] };
  assert.deepEqual(warnings, []);
  assert.ok(teams.length > 0, `${input} shows no Team`);
  const bundled = await checkBundles(
    run,
    input,
    JSON.parse(exported.get('json') ?? '') as { teams: AuditReport[] },
  );
  const answersFile = join(dirname(input), 'expected.json');
  if (!existsSync(answersFile))
    return `${teams.length} Teams read without a warning; there are no answers to compare`;

  const expected = readExpected(answersFile);
  for (const { text } of expected.groundTruth.markers)
    assert.ok(
      ![printed, ...exported.values(), ...bundled].join().replaceAll('\\', '').includes(text),
      `${text} was printed`,
    );
  if (basename(input) === 'sessions') {
    const teamIds = Object.entries(expected.leads).flatMap(([id, { listTasks, listMembers }]) =>
      listTasks.length > 0 || listMembers.length > 1 ? id : [],
    );
    assert.deepEqual(teams.map(({ id }) => id).sort(), teamIds.sort());
  }
  for (const team of teams) compareTeam(team, expected);
  const reports = (JSON.parse(exported.get('json') ?? '') as { teams: AuditReport[] }).teams;
  assert.equal(reports.length, teams.length);
  for (const report of reports) compareAudit(report, expected.groundTruth);
  return `${teams.length} Teams equal dsh's answers, and their audits the ground truth`;
}

/** dsh's answers hold the planted secrets, which we mask. */
function readExpected(file: string): Expected {
  const json = readFileSync(file, 'utf8');
  const { markers } = expectedSchema.parse(JSON.parse(json)).groundTruth;
  const masked = expectedSchema.parse(
    JSON.parse(markers.reduce((rest, { text }) => rest.replaceAll(text, MASK), json)),
  );
  return { ...masked, groundTruth: { ...masked.groundTruth, markers } };
}

function compareTeam({ id, cwd, tasks, members }: Team, { leads, groundTruth }: Expected): void {
  const answers = leads[id];
  assert.ok(answers, `dsh has no Team ${id}`);
  assert.deepEqual(
    tasks.map((task) => omit(task, ['ownerId', 'findings', 'overlaps', 'since', 'reopenedAt'])),
    answers.listTasks,
  );
  const identity = ['id', 'name', 'role'] as const;
  assert.deepEqual(
    members.filter(({ role }) => role !== 'subagent').map((member) => pick(member, identity)),
    answers.listMembers.map((member) => pick(member, identity)),
  );
  const place = ['id', 'parentId', 'depth'] as const;
  assert.deepEqual(
    members.slice(1).map((member) => pick(member, place)),
    answers.listDescendants.map((row) => pick(row, place)),
  );
  for (const member of members) {
    const ours = {
      ...pick(member, ['model', 'reasoningEffort']),
      ...(member.role === 'lead' && { cwd }),
    };
    const truth = groundTruth.sessions.find((session) => session.id === member.id);
    const usage = usageSchema.parse(truth?.usage);
    if (usage)
      assert.deepEqual(member.tokens, {
        input: usage.inputTokens,
        cached: usage.cacheReadTokens,
        output: usage.outputTokens,
      });
    assert.equal(member.asked, undefined);
    for (const [field, value] of Object.entries(ours))
      assert.equal(value, truth?.[field] ?? value, `${field} of ${member.id}`);
  }
}
