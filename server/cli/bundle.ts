/** `bundle` and `import`: a review that goes to another machine, and comes back. */
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, UsageError } from '@/lib/errors';
import { phrase, worded, type Worded } from '@/lib/i18n/translate';
import { describeImport } from '@/lib/team/describe-reviews';
import type { Reviews } from '@/lib/team/verdicts';
import { sessionIdsFor } from '@/server/auth/one-team-view';
import { listZipLogs } from '@/server/logs/zip';
import { printable } from '@/server/printable';
import { importReviews, reviewsToImport } from '@/server/teams/import-reviews';
import { loadRecords, resolveDataDir } from './data-dir';
import { settleTornLogs } from './gate';
import { sayToUser, warnUser } from './language';
import { auditorFor, chooseTeams, listOf, readOnce } from './open-paths';

interface BundleOptions {
  team?: string;
  dataDir?: string;
  output: string;
}

const idsIn = ({ verdicts, waivers, closures }: Reviews): string[] =>
  [...verdicts, ...waivers, ...closures].map(({ id }) => id);

export async function bundle(paths: string[], options: BundleOptions): Promise<void> {
  const [dataDir, output] = [resolveDataDir(options.dataDir), resolve(options.output)];
  const isTaken = existsSync(output) && statSync(output).size > 0;
  const earlier = isTaken ? (await listZipLogs(output)).bundle : undefined;
  if (isTaken && !earlier)
    throw new UsageError(
      `${output} is there already, and is no review bundle. Name another file with --output.`,
    );
  return readOnce(paths, dataDir, async ({ hub, records, searched }) => {
    const chosen = chooseTeams(await hub.status(), options.team, searched);
    if (chosen.length > 1)
      throw new UsageError(`A bundle holds one Team. Choose one of these with --team:\n${listOf(chosen)}`);
    const id = chosen[0]?.id ?? '';
    const found = await hub.open(id);
    if (found) await settleTornLogs(found);
    const team = await hub.open(id);
    if (!team) throw new UsageError(`The logs of ${id} have gone while they were read. Try again.`);
    if (earlier) {
      const known = new Set([team.reviews, records.verdicts.of(earlier.teamId)].flatMap(idsIn));
      if (!idsIn(reviewsToImport(earlier)).every((reviewId) => known.has(reviewId)))
        throw new UsageError(
          `${output} holds reviews that have not been imported here. Take them in with the import command, or name another file with --output.`,
        );
    }

    const auditor = await auditorFor(hub, records, dataDir, { diffs: true });
    const base64 = await auditor.ask(team, (builder, input) =>
      builder.bundle(input, sessionIdsFor(hub, [id])),
    );
    await writeFileAtomic(output, Buffer.from(base64, 'base64')).catch((error: unknown) => {
      throw new UsageError(
        `${output} cannot be written (${messageOf(error)}). Name another file with --output.`,
      );
    });
    team.record.warnings.forEach(warnUser);
    console.log(
      `Wrote the review bundle of “${printable(team.record.title)}” to ${output}.\nIt holds the source code of each file that changed, with secrets masked as far as they are recognised.`,
    );
  });
}

export async function importBundle(file: string, options: { dataDir?: string }): Promise<void> {
  const [dataDir, path] = [resolveDataDir(options.dataDir), resolve(file)];
  const makeOne = phrase('A reviewer makes one with Export, or with the bundle command.');
  const refuse = (words: Worded): UsageError => new UsageError(sayToUser(words));
  if (!existsSync(path) || !statSync(path).isFile())
    throw refuse(worded('{path} is not a file. Name a review bundle. {makeOne}', { path, makeOne }));
  const { bundle: found, problem } = await listZipLogs(path);
  if (!found) {
    const cause =
      problem && problem.code !== 'NOT_A_LOG'
        ? (problem.phrase ?? problem.cause)
        : phrase('it is no review bundle');
    throw refuse(worded('Nothing was imported from {path}: {cause}. {makeOne}', { path, cause, makeOne }));
  }
  const { verdicts } = await loadRecords(dataDir);
  const imported = await importReviews(found, verdicts).catch((error: unknown) => {
    throw new UsageError(`Nothing was imported. ${messageOf(error)}`);
  });
  console.log(`${printable(found.title)} (${printable(found.teamId)}): ${describeImport(imported)}`);
}
