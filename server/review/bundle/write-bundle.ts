/** Writes one Team's evidence, journal and reviews as one file. */
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { unique } from 'remeda';
import { AuditMemory, buildAudit } from '@/lib/audit/build';
import type { Audit } from '@/lib/audit/model';
import type { Carried } from '@/lib/audit/neighbours';
import { Recording } from '@/lib/audit/recorded/recording';
import { asOfTime, isOpenRequest } from '@/lib/team/verdicts';
import { BUNDLE_FILES, BUNDLE_VERSION, type Bundle } from '@/server/logs/bundle-manifest';
import type { BundledContent } from '@/server/logs/bundled-rows';
import { maskSecrets } from '@/server/redact/mask-secrets';
import { withoutOtherSessions, type SessionIds } from '@/server/redact/other-sessions';
import type { AuditInput } from '@/server/review/audit-input';
import type { AuditedTeam, CurrentAudit } from '@/server/review/audited-team';
import { unpacked } from './bundled-recording';
import { packLog } from './pack-log';
import { packRecording, type PackedRecording } from './pack-recording';

export async function writeBundle(
  team: AuditedTeam,
  input: AuditInput,
  sessionIds: SessionIds,
): Promise<Uint8Array> {
  const hide = <T>(value: T): T => withoutOtherSessions(value, sessionIds);
  const current = team.audit(input);
  const { audit, recorded, unseenIds } = current;
  const packed =
    recorded &&
    packRecording(recorded, input.logs.beside.length > 0, unique(audit.verdicts.map(asOfTime)), hide);
  const contentOf = await contentByLog(team, current);
  const logs = team.ownLogs().map((log, at) => ({ ...log, name: `logs/${at}.events` }));
  const manifest: Bundle = hide({
    version: BUNDLE_VERSION,
    createdAt: Date.now(),
    teamId: audit.id,
    title: audit.title,
    logs: logs.map(({ name }) => name),
    hasRecording: packed !== undefined,
    warnings: input.record.warnings,
    unseenIds: [...unseenIds],
    checks: input.logs.checks.map(maskSecrets),
    carried: carriedOf(current, input, packed),
    journal: audit.operatorActions,
    reviews: input.reviews,
    openRequestIds: audit.verdicts.filter(isOpenRequest).map(({ id }) => id),
  });

  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  await zip.add(BUNDLE_FILES.manifest, new TextReader(JSON.stringify(manifest, undefined, 2)));
  for (const { name, ...log } of logs) {
    const content = contentOf.get(log.ledger.header.id) ?? new Map<number, BundledContent>();
    await zip.add(name, new TextReader(await packLog({ ...log, content }, hide)));
  }
  if (packed) {
    const lines = {
      records: packed.records.map((record) => `${JSON.stringify(record)}\n`),
      contents: [...packed.contents].map(([id, content]) => `${id} ${content.toString('base64')}\n`),
    };
    for (const part of ['records', 'contents'] as const)
      await zip.add(BUNDLE_FILES[part], new Blob(lines[part]).stream());
  }
  return zip.close();
}

async function contentByLog(
  team: AuditedTeam,
  { audit, loggedWrites }: CurrentAudit,
): Promise<Map<string, Map<number, BundledContent>>> {
  const byLog = new Map<string, Map<number, BundledContent>>();
  function contentAt({ log, seq }: { log: string; seq: number }): BundledContent {
    const ofLog = byLog.get(log) ?? new Map<number, BundledContent>();
    const content = ofLog.get(seq) ?? {};
    byLog.set(log, ofLog.set(seq, content));
    return content;
  }
  for (const [{ write, request }, diff] of await team.diffsOf(loggedWrites))
    if (diff) (contentAt(write.source).diffs ??= []).push({ path: request.path, diff });
  const checks = audit.commands.flatMap(({ isCheck, source }) => (isCheck ? source : []));
  for (const [source, output] of await team.outputsOf(checks)) contentAt(source).output = output;
  return byLog;
}

/** The audit is built once more as the bundle's reader will build it, and what differs is carried. */
function carriedOf(
  { audit, ledgers, unseenIds }: CurrentAudit,
  input: AuditInput,
  packed?: PackedRecording,
): Carried {
  const recording = packed && new Recording((id) => unpacked(packed.contents.get(id)));
  for (const record of packed?.records ?? []) recording?.add(record);
  const alone = buildAudit(
    { ...input, ledgers, unseenIds, neighbours: [], carried: undefined, recording },
    new AuditMemory(),
  ).audit;
  const missingFrom = ({ findings }: Audit, other: Audit): Audit['findings'] => {
    const ids = new Set(findings.map(({ id }) => id));
    return other.findings.filter(({ id }) => !ids.has(id));
  };
  return {
    findings: missingFrom(alone, audit).map(({ waiver: _waiver, ...finding }) => finding),
    clearedIds: missingFrom(audit, alone).map(({ id }) => id),
    asOf: audit.asOf,
    changedSince: Object.fromEntries(
      audit.verdicts.flatMap(({ id, changedPaths }) => (changedPaths ? [[id, changedPaths]] : [])),
    ),
  };
}
