import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { sumBy } from 'remeda';
import { t } from '@/lib/i18n/translate';
import { readRecorderSettings, recordingsFolder } from '@/plugin/recording-folder';
import { about, type Check } from './check';
import { ownCommand } from './own-command';
import { describeSize, recordingsIn } from './recordings';

const { ok, skipped, warning } = about('record');

export async function checkRecorder(home: string): Promise<Check> {
  const { enabled, limitMegabytes } = readRecorderSettings(home);
  const recordings = await recordingsIn(home);
  const held = t('Recordings: {count}, which take {size} of {limit} MB in {folder}.', {
    count: recordings.length,
    size: describeSize(recordings),
    limit: limitMegabytes,
    folder: recordingsFolder(home),
  });
  const command = ownCommand();
  if (!enabled)
    return skipped(t('Recording is off, until you run `{command} connect`. {held}', { command, held }));
  if (sumBy(recordings, ({ bytes }) => bytes) >= limitMegabytes * 2 ** 20) {
    return warning(
      t('Recording has stopped at its size limit. {held}', { held }),
      t(
        'Remove some with `{command} prune`, or raise the limit with `{command} connect --record-limit MB`.',
        { command },
      ),
    );
  }
  return promisify(execFile)('git', ['--version'], { cwd: home }).then(
    () => ok(held),
    () =>
      warning(
        t('Nothing can be recorded, because git was not found. {held}', { held }),
        t('Install git, and restart dsh.'),
      ),
  );
}
