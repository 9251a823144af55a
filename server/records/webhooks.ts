/** The Lead's webhooks. The file is replaced whole, so that the address of a removed one does not stay on disk. */
import { chmod, mkdir, readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { codeOf } from '@/lib/errors';
import { LOCALES } from '@/lib/i18n/locale';
import { phrase, WordedError } from '@/lib/i18n/translate';
import { problemWithAddress, problemWithSecret, WEBHOOK_FORMATS } from '@/lib/webhooks';
import { parseJson } from '@/server/parse-json';
import { unwritable } from './record-file';

export const destinationSchema = z
  .object({
    url: z.string().trim().max(2048),
    format: z.enum(WEBHOOK_FORMATS),
    secret: z.string().trim().max(512).optional(),
  })
  .superRefine(({ url, format, secret }, context) => {
    const message = problemWithAddress(url) ?? problemWithSecret(format, secret);
    if (message) context.addIssue({ code: 'custom', message });
  });
export type Destination = z.infer<typeof destinationSchema>;

const webhookSchema = destinationSchema.safeExtend({
  id: z.string(),
  addedAt: z.number(),
  locale: z.enum(LOCALES),
  /** Where the Lead opens the dashboard. */
  origin: z.url(),
});
export type Webhook = z.infer<typeof webhookSchema>;

const fileSchema = z.object({ version: z.literal(1), webhooks: z.array(webhookSchema) });

export class Webhooks {
  private readonly path: string;

  constructor(dataDir: string) {
    this.path = join(dataDir, 'webhooks.json');
  }

  /** From the disk each time, because another dashboard may share it. */
  async read(): Promise<Webhook[]> {
    const text = await readFile(this.path, 'utf8').catch((error: unknown) =>
      ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '') ? undefined : '',
    );
    if (text === undefined) return [];
    const stored = parseJson(text, fileSchema);
    if (stored) return stored.webhooks;
    throw new WordedError(
      phrase('{path} is unreadable, damaged or from a later version, so no alert is sent.', {
        path: this.path,
      }),
    );
  }

  async write(webhooks: Webhook[]): Promise<void> {
    try {
      await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
      await writeFileAtomic(this.path, `${JSON.stringify({ version: 1, webhooks }, null, 2)}\n`, {
        mode: 0o600,
      });
    } catch (cause) {
      throw unwritable(this.path, cause);
    }
  }

  /** A copy or a restore can widen the mode. There may be no file, or no mode to set. */
  async keepPrivate(): Promise<void> {
    await stat(this.path)
      .then(({ mode }) => (mode & 0o077 ? chmod(this.path, 0o600) : undefined))
      .catch(() => undefined);
  }
}
