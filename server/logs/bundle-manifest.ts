/** The file that makes a ZIP a review bundle, and holds all of it but the logs and the recording. */
import * as z from 'zod';
import { FINDING_KINDS, SEVERITIES } from '@/lib/findings';
import { inLocale, LOCALES } from '@/lib/i18n/locale';
import { phrase, say, type Phrase } from '@/lib/i18n/translate';
import { actionSchema, journalActorSchema, outcomeSchema } from '@/lib/team/action-schemas';
import { reviewsSchema } from '@/lib/team/review-schemas';
import { timestamp } from '@/lib/timestamp';
import { parseJson } from '@/server/parse-json';
import { LogError } from './problem';

export const BUNDLE_VERSION = 1;
export const BUNDLE_FILES = {
  manifest: 'dsh-team-bundle.json',
  records: 'recording/records',
  contents: 'recording/contents',
};

const texts = z.array(z.string());

function canBeSaid(words: unknown): boolean {
  try {
    return LOCALES.every((locale) => inLocale(locale, () => say({ message: '', phrase: words as Phrase })));
  } catch {
    return false;
  }
}
/** Another version may word it differently, and its English then stands. */
const worded = { message: z.string(), phrase: z.custom<Phrase>(canBeSaid).optional().catch(undefined) };

const finding = z.object({
  id: z.string(),
  kind: z.enum(FINDING_KINDS),
  severity: z.enum(SEVERITIES),
  basis: z.enum(['recorder', 'logs']),
  ...worded,
  taskIds: texts,
  time: timestamp,
  path: z.string().optional(),
  paths: texts.optional(),
  sources: z.array(z.object({ log: z.string(), seq: z.int() })),
});

const manifestSchema = z.object({
  version: z.literal(BUNDLE_VERSION),
  createdAt: timestamp,
  teamId: z.string(),
  title: z.string(),
  /** The names of its entries. */
  logs: texts.min(1),
  hasRecording: z.boolean(),
  /** What could not be read when it was made. */
  warnings: z.array(z.object({ code: z.string(), ...worded, path: z.string().optional() })),
  unseenIds: texts,
  checks: texts,
  carried: z.object({
    findings: z.array(finding),
    clearedIds: texts,
    changedSince: z.record(z.string(), texts),
    asOf: timestamp.optional(),
  }),
  journal: z.array(
    z.object({
      id: z.string(),
      time: timestamp,
      teamId: z.string(),
      actor: journalActorSchema,
      action: actionSchema,
      outcome: outcomeSchema,
    }),
  ),
  reviews: reviewsSchema,
  openRequestIds: texts,
});
export type Bundle = z.infer<typeof manifestSchema>;

export function parseManifest(text: string): Bundle {
  const version = parseJson(text, z.object({ version: z.number() }))?.version ?? 0;
  if (version > BUNDLE_VERSION)
    throw new LogError(
      'FORMAT_NEWER',
      phrase('it is a review bundle of version {version}, from a newer dashboard; update this one', {
        version,
      }),
    );
  const bundle = parseJson(text, manifestSchema);
  if (!bundle) throw damagedBundle(BUNDLE_FILES.manifest);
  return bundle;
}

export function damagedBundle(entry: string): LogError {
  return new LogError(
    'LOG_DAMAGED',
    phrase('it is a review bundle whose {entry} is missing or damaged; ask for it again', { entry }),
  );
}

export const UNPACKED_BUNDLE = phrase(
  'it is a review bundle that was unpacked; open the file as it was sent',
);
