/** `connect` cannot take the panel out of a package that `dsh plugin` installed, so the bridge also reads this switch. */
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, UsageError } from '@/lib/errors';
import { t } from '@/lib/i18n/translate';
import { noPanelFile } from '@/plugin/contract';
import type { Profile } from './profile';

export async function setPanel({ home, name }: Profile, enabled: boolean): Promise<void> {
  const file = noPanelFile(home, name);
  try {
    if (enabled) return existsSync(file) ? await rm(file) : undefined;
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(file, '');
  } catch (error) {
    throw new UsageError(
      t('{file} cannot be written ({cause}). Make it writable, and connect again.', {
        file,
        cause: messageOf(error),
      }),
    );
  }
}
