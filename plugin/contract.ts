/** The wire contract between the bridge and the dashboard. It is all that the two share. */
import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod/mini';

/** Raised only for a change that an older dashboard or bridge would misread. Adding a field is not one. */
export const PROTOCOL = 1;
export const LOOPBACK = '127.0.0.1';
export const HEARTBEAT_MS = 5000;

export const ROUTES = {
  /** One `BridgeNotice` per line, for as long as the connection lasts. */
  notices: '/notices',
  commands: '/commands',
  /** For sessions that dsh keeps in SQLite: their ids, and one session as a plain log. */
  sessions: '/sessions',
  log: '/log',
  /** The models that a new teammate can be given. */
  models: '/models',
  /** A dashboard holds this open to be shown in dsh Web, and is sent one `PanelHost`. */
  panel: '/panel',
} as const;

/** dsh's own rule for where its home is. */
export function defaultDshHome(): string {
  const configured = process.env.DSH_HOME?.trim();
  return configured ? resolve(configured.replace(/^~(?=$|[\\/])/, homedir())) : join(homedir(), '.dsh');
}

/** Each dsh process announces its bridge in a file of its own here. */
export function announcementFolder(home: string): string {
  return join(home, 'team-dashboard', 'bridges');
}

/** `connect --no-panel` leaves this empty file. */
export function noPanelFile(home: string, profile: string): string {
  return join(home, 'team-dashboard', 'no-panel', profile);
}

/** Tells one bridge's code from another's, which a version number does not in an install from git. */
export function buildOf(code: Uint8Array): string {
  return createHash('sha256').update(code).digest('hex').slice(0, 12);
}

export function isProcessAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

const id = z.string().check(z.minLength(1));

/** What a bridge of any version says of itself. */
export const anyBridgeSchema = z.object({
  protocol: z.int(),
  pid: z.int().check(z.positive()),
  /** The real path of the home, so that a copy of the folder does not pass for the original. */
  home: z.string(),
  dshVersion: z.optional(z.string()),
  profile: z.optional(z.string()),
});
export type AnyBridge = z.infer<typeof anyBridgeSchema>;

export const announcementSchema = z.extend(anyBridgeSchema, {
  protocol: z.literal(PROTOCOL),
  port: z.int().check(z.gte(1), z.lte(65_535)),
  secret: id,
  /** See `buildOf`. */
  build: z.string(),
});
export type Announcement = z.infer<typeof announcementSchema>;
export type BridgeAddress = Pick<Announcement, 'port' | 'secret'>;

const text = z.optional(z.string());
const strings = z.array(z.string());

const questionSchema = z.object({
  id: z.string(),
  question: z.string(),
  detail: text,
  options: z.optional(z.array(z.object({ label: z.string(), description: text }))),
  multiSelect: z.optional(z.boolean()),
});

/** What a Lead agent has asked of a person, with no masks. */
export const openRequestSchema = z.object({
  id,
  agentId: id,
  kind: z.enum(['approval', 'question']),
  callId: text,
  tool: text,
  reason: text,
  /** Of the call that an approval holds up, as JSON. */
  arguments: text,
  questions: z.optional(z.array(questionSchema)),
});
export type OpenRequest = z.infer<typeof openRequestSchema>;

const presenceSchema = z.object({
  type: z.literal('presence'),
  service: z.enum(['roster', 'tree', 'none', 'unknown']),
  agents: z.array(z.object({ id, status: z.enum(['running', 'idle']) })),
  canResume: z.optional(z.boolean()),
  canAddMember: z.optional(z.boolean()),
  startedAt: z.optional(z.number()),
  requests: z.optional(z.array(openRequestSchema)),
  /** The Leads of the Teams that a person has stopped. */
  halted: z.optional(strings),
  webUrl: z.optional(z.url({ protocol: /^https?$/ })),
});
export type PresenceNotice = z.infer<typeof presenceSchema>;

export const noticeSchema = z.discriminatedUnion('type', [
  presenceSchema,
  z.object({ type: z.literal('log-changed'), sessionId: id }),
  z.object({ type: z.literal('recorded'), teamId: id }),
]);
export type BridgeNotice = z.infer<typeof noticeSchema>;

const onRevision = { taskId: id, expectedRevision: z.int() };

const commandSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('reassign'), ...onRevision, ownerId: z.nullable(id) }),
  z.object({
    kind: z.literal('create'),
    subject: z.string(),
    description: z.string(),
    blockedBy: strings,
    writeScopes: strings,
  }),
  z.object({
    kind: z.enum(['edit', 'set_dependencies', 'release', 'complete', 'reopen', 'delete']),
    ...onRevision,
    subject: z.optional(z.string()),
    description: z.optional(z.string()),
    blockedBy: z.optional(strings),
    writeScopes: z.optional(strings),
  }),
  z.object({ kind: z.literal('interrupt'), memberId: id }),
  z.object({ kind: z.literal('message'), memberId: id, text: id }),
  z.object({ kind: z.literal('enable-team') }),
  z.object({ kind: z.literal('stop-team') }),
  z.object({ kind: z.literal('add-member'), name: id, text: id, model: text, reasoningEffort: text }),
  z.object({
    kind: z.literal('answer'),
    requestId: id,
    approve: z.optional(z.boolean()),
    answers: z.optional(z.array(z.object({ id: z.string(), selected: strings, custom: text }))),
  }),
  z.object({ kind: z.literal('note'), sessionId: id, text: id }),
  z.object({ kind: z.literal('resume'), sessionId: id }),
]);

/** The bridge runs each `id` once, and answers a repeat with the first result. */
export const commandRequestSchema = z.object({ id, leadId: id, command: commandSchema });
export type CommandRequest = z.infer<typeof commandRequestSchema>;
export type CommandOf<Kind> = Extract<CommandRequest['command'], { kind: Kind }>;

export const commandResultSchema = z.discriminatedUnion('ok', [
  z.object({
    ok: z.literal(true),
    taskId: z.optional(z.string()),
    revision: z.optional(z.int()),
    messageId: z.optional(z.string()),
    memberId: text,
    /** An interrupt found no turn to end. */
    wasIdle: z.optional(z.boolean()),
  }),
  z.object({ ok: z.literal(false), code: z.string(), message: z.string() }),
]);
export type CommandResult = z.infer<typeof commandResultSchema>;

/** The addresses of dsh Web. They go into a header, so each is an origin and nothing more. */
export const panelHostSchema = z.object({
  origins: z.array(z.string().check(z.regex(/^https?:\/\/[\w.:[\]-]+$/))),
});
export type PanelHost = z.infer<typeof panelHostSchema>;

export const sessionListSchema = z.array(z.object({ id, revision: z.string(), createdAt: z.number() }));
export type SessionList = z.infer<typeof sessionListSchema>;

export const modelListSchema = z.array(z.object({ id, name: z.string(), provider: id, efforts: strings }));
export type ModelList = z.infer<typeof modelListSchema>;
