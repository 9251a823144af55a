/** Lists the recordings, and removes those that it is told to. Nothing else ever removes one. */
import { InvalidArgumentError } from 'commander';
import { UsageError } from '@/lib/errors';
import { defaultDshHome } from '@/plugin/contract';
import { recordingsFolder } from '@/plugin/recording-folder';
import { printable } from '@/server/printable';
import { describeSize, recordingsIn, removeRecording, type StoredRecording } from '@/server/setup/recordings';

const DAY_MS = 24 * 60 * 60 * 1000;

interface PruneOptions {
  team?: string;
  olderThan?: number;
  dryRun?: boolean;
}

export function parseDays(text: string): number {
  if (!/^\d+(?:\.\d+)?$/.test(text)) throw new InvalidArgumentError('Give a number of days, such as 30.');
  return Number(text);
}

export async function prune({ team, olderThan, dryRun }: PruneOptions): Promise<void> {
  const home = defaultDshHome();
  const all = await recordingsIn(home);
  if (team !== undefined && !all.some(({ teamId }) => teamId === team))
    throw new UsageError(
      `No Team with the id "${team}" has a recording. Run prune with no option to list them.`,
    );
  if (all.length === 0) return console.log(`There are no recordings in ${recordingsFolder(home)}.`);
  if (team === undefined && olderThan === undefined) {
    const hint = 'Nothing was removed. Choose with --team ID or --older-than DAYS.';
    return console.log([...all.map(lineOf), `${describeSize(all)} in all. ${hint}`].join('\n'));
  }

  const chosen = all.filter(
    ({ teamId, updatedAt }) =>
      (team ?? teamId) === teamId &&
      (olderThan === undefined || Date.now() - updatedAt >= olderThan * DAY_MS),
  );
  for (const recording of chosen) {
    if (!dryRun) await removeRecording(home, recording.teamId);
    console.log(lineOf(recording));
  }
  console.log(
    `${dryRun ? 'Would remove' : 'Removed'} ${chosen.length} of ${all.length} recordings, ${describeSize(chosen)}.`,
  );
}

function lineOf(recording: StoredRecording): string {
  const day = new Date(recording.updatedAt).toISOString().slice(0, 10);
  return `${day}  ${describeSize([recording]).padStart(9)}  ${printable(recording.teamId)}`;
}
