/**
 * Turns the rows of every log format into our own events. The schemas are the allow-list: a field that is
 * not named here, such as reasoning, a system prompt or tool output, goes no further.
 */
import * as z from 'zod';
import type { EventBody, SessionHeader } from '@/lib/session/events';
import { timestamp } from '@/lib/timestamp';
import { MESSAGE_TRANSLATORS } from './translate-messages';
import { PROGRESS_TRANSLATORS } from './translate-progress';
import { WORK_TRANSLATORS } from './translate-work';
import { detail, id, text, translator, type Envelope, type Translator } from './translator';

export const headerSchema = z
  .object({
    type: z.literal('session'),
    version: z.int().nonnegative(),
    id,
    createdAt: timestamp,
    cwd: z.string().nullish(),
    parentSession: id.nullish(),
    origin: z.string().nullish(),
    seedLength: z.int().nonnegative().nullish(),
    isSeeded: z.boolean().nullish(),
  })
  .transform((row): SessionHeader => ({
    id: row.id,
    format: row.version,
    createdAt: row.createdAt,
    cwd: row.cwd ?? null,
    parentId: row.origin === 'subagent' ? (row.parentSession ?? '') : undefined,
    inheritsUntil: row.isSeeded ? 'seed-end' : (row.seedLength ?? 0),
  }));

const NEWEST_KNOWN_TEAM_PAYLOAD = 2;
const payloadVersion = z.object({ version: z.number().optional() }).optional().catch(undefined);

const task = z.object({
  id,
  revision: z.int().positive(),
  subject: text,
  description: text,
  status: z.enum(['pending', 'in_progress', 'completed', 'deleted']),
  blockedBy: z.array(id),
  writeScopes: z.array(z.string()),
  ownerId: id.optional(),
  ownerName: id.optional(),
});

const rosterEntry = z.object({
  id,
  name: id,
  description: text,
  phase: z.enum(['provisioning', 'active', 'failed']),
  error: detail,
});

/** Without one of these the board would be wrong, so an unreadable one is reported and not just skipped. */
const TEAM_TRANSLATORS = new Map<string, Translator>([
  ['team/task', translator(z.object({ teamId: id, task }), (data) => [{ kind: 'task', ...data }])],
  [
    'team/member',
    translator(z.object({ teamId: id, member: rosterEntry }), ({ teamId, member }) => [
      { kind: 'roster', teamId, entry: member },
    ]),
  ],
  ['team/mode', translator(z.object({ enabled: z.boolean() }), (data) => [{ kind: 'team-mode', ...data }])],
]);

const OTHER_TRANSLATORS = new Map<string, Translator>([
  ...WORK_TRANSLATORS,
  ...MESSAGE_TRANSLATORS,
  ...PROGRESS_TRANSLATORS,
  [
    'subagent/catalog',
    translator(
      z.object({ childId: id, mode: z.string(), label: detail, name: detail }),
      ({ childId, ...entry }) => [{ kind: 'catalog', entry: { id: childId, ...entry } }],
    ),
  ],
  [
    'subagent/descriptor',
    translator(
      z.object({ mode: z.string(), label: detail, agentModel: detail, agentReasoningEffort: detail }),
      ({ mode, label, agentModel, agentReasoningEffort }) => [
        {
          kind: 'descriptor',
          descriptor: { mode, label, model: agentModel, reasoningEffort: agentReasoningEffort },
        },
      ],
    ),
  ],
  ['session/title', translator(z.object({ title: text }), ({ title }) => [{ kind: 'title', title }])],
  // Without `inherited`, the same event marks a resume.
  ['session/end-seed', translator(z.object({ inherited: z.literal(true) }), () => [{ kind: 'seed-end' }])],
  [
    'request/header',
    translator(
      z.object({ header: z.object({ config: z.object({ model: detail, reasoningEffort: detail }) }) }),
      ({ header }) => [{ kind: 'model', choice: header.config }],
    ),
  ],
  ['turn/start', () => [{ kind: 'turn-start' }]],
  [
    'turn/end',
    translator(
      z.object({
        reason: z.object({
          kind: z.string(),
          error: z.object({ message: detail, code: detail }).optional().catch(undefined),
        }),
      }),
      ({ reason }) => [
        { kind: 'turn-end', outcome: reason.kind, error: reason.error?.message, code: reason.error?.code },
      ],
    ),
  ],
]);

export function translateEvent(type: string, data: unknown, envelope: Envelope): EventBody[] {
  const translateTeamEvent = TEAM_TRANSLATORS.get(type);
  if (!translateTeamEvent) return OTHER_TRANSLATORS.get(type)?.(data, envelope) ?? [];
  const events = translateTeamEvent(data, envelope) ?? [{ kind: 'unreadable-team-event', type }];
  const isNewer = (payloadVersion.parse(data)?.version ?? 0) > NEWEST_KNOWN_TEAM_PAYLOAD;
  return isNewer ? [{ kind: 'newer-team-payload' }, ...events] : events;
}
