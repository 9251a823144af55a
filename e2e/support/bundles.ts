/** Looks inside review bundles. */
import { inflateSync } from 'node:zlib';
import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { omit } from 'remeda';
import type { AuditReport } from '@/lib/audit/model';
import { BUNDLE_FILES } from '@/server/logs/bundle-manifest';

export async function entriesOfBundle(bytes: Uint8Array): Promise<Record<string, string>> {
  const entries: Record<string, string> = {};
  for (const entry of await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), {
    useWebWorkers: false,
  }).getEntries())
    if (!entry.directory) entries[entry.filename] = await entry.getData(new TextWriter());
  return entries;
}

/** All that it holds, with the contents of files unpacked too. */
export async function textOfBundle(bytes: Uint8Array): Promise<string> {
  const entries = await entriesOfBundle(bytes);
  const lines = entries[BUNDLE_FILES.contents]?.match(/ \S+$/gm) ?? [];
  return [
    ...Object.values(entries),
    ...lines.map((line) => inflateSync(Buffer.from(line, 'base64')).toString()),
  ].join('\n');
}

/** What a bundle's audit has to share with that of its logs. It hashes its own bytes, and cites no other session. */
export function comparable(report: AuditReport): unknown {
  const ownIds = new Set(report.members.map(({ id }) => id));
  const findings = report.findings.map((finding) => ({
    ...finding,
    sources: finding.sources.filter(({ log }) => ownIds.has(log)),
  }));
  return JSON.parse(
    JSON.stringify({
      ...omit(report, ['logs']),
      findings: findings.toSorted((a, b) => a.id.localeCompare(b.id)),
    }),
  );
}
