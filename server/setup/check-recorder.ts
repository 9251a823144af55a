import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { sumBy } from 'remeda';
import { readRecorderSettings, recordingsFolder } from '@/plugin/recording-folder';
import { about, type Check } from './check';
import { ownCommand } from './own-command';
import { describeSize, recordingsIn } from './recordings';

const { ok, skipped, warning } = about('record');

export async function checkRecorder(home: string): Promise<Check> {
  const { enabled, limitMegabytes } = readRecorderSettings(home);
  const recordings = await recordingsIn(home);
  const held = `Recordings: ${recordings.length}, which take ${describeSize(recordings)} of ${limitMegabytes} MB in ${recordingsFolder(home)}.`;
  if (!enabled) return skipped(`Recording is off, until you run \`${ownCommand()} connect\`. ${held}`);
  if (sumBy(recordings, ({ bytes }) => bytes) >= limitMegabytes * 2 ** 20) {
    return warning(
      `Recording has stopped at its size limit. ${held}`,
      `Remove some with \`${ownCommand()} prune\`, or raise the limit with \`${ownCommand()} connect --record-limit MB\`.`,
    );
  }
  return promisify(execFile)('git', ['--version'], { cwd: home }).then(
    () => ok(held),
    () =>
      warning(`Nothing can be recorded, because git was not found. ${held}`, 'Install git, and restart dsh.'),
  );
}
