/** The recorder's switch, and the recordings that a dsh home holds. */
import { mkdir, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { sumBy } from 'remeda';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, UsageError } from '@/lib/errors';
import { t } from '@/lib/i18n/translate';
import {
  bytesIn,
  readRecorderSettings,
  RECORD_FILE,
  recordedTeamIds,
  recorderSettingsFile,
  recordingFolder,
  type RecorderSettings,
} from '@/plugin/recording-folder';

export interface StoredRecording {
  teamId: string;
  bytes: number;
  /** When anything was last recorded. */
  updatedAt: number;
}

/** A running dsh reads the file at each call, so this takes effect at once. */
export async function setRecorder(
  home: string,
  enabled: boolean,
  limitMegabytes?: number,
): Promise<RecorderSettings> {
  const earlier = readRecorderSettings(home);
  const settings = { ...earlier, enabled, limitMegabytes: limitMegabytes ?? earlier.limitMegabytes };
  const file = recorderSettingsFile(home);
  if (earlier.enabled && enabled && limitMegabytes === undefined) return settings;
  try {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeFileAtomic(file, `${JSON.stringify(settings, null, 2)}\n`, { mode: 0o600 });
  } catch (error) {
    throw new UsageError(
      t('{file} cannot be written ({cause}). Make it writable, and connect again.', {
        file,
        cause: messageOf(error),
      }),
    );
  }
  return settings;
}

export async function recordingsIn(home: string): Promise<StoredRecording[]> {
  const recordings: StoredRecording[] = [];
  for (const teamId of await recordedTeamIds(home)) {
    const folder = recordingFolder(home, teamId);
    const stats = await stat(join(folder, RECORD_FILE)).catch(() => stat(folder).catch(() => undefined));
    if (stats) recordings.push({ teamId, bytes: await bytesIn(folder), updatedAt: stats.mtimeMs });
  }
  return recordings.sort((a, b) => a.updatedAt - b.updatedAt);
}

export async function removeRecording(home: string, teamId: string): Promise<void> {
  const folder = recordingFolder(home, teamId);
  try {
    // The records go first, so that a removal that is cut short leaves none whose content is missing.
    await rm(join(folder, RECORD_FILE), { force: true });
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    throw new UsageError(`${folder} could not be removed (${messageOf(error)}).`);
  }
}

export function describeSize(recordings: StoredRecording[]): string {
  const bytes = sumBy(recordings, (recording) => recording.bytes);
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}
