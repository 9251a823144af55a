import type { AuditedFinding } from '@/lib/audit/model';

/** What one row tells. A write inside another task's scopes is often outside its own too, which is one matter. */
export interface Matter {
  /** Never less severe than `alsoOutside`. */
  finding: AuditedFinding;
  alsoOutside?: AuditedFinding;
}

export function mattersOf(findings: readonly AuditedFinding[]): Matter[] {
  const outside = new Map(
    findings
      .filter(({ kind }) => kind === 'write-outside-scope' || kind === 'shell-write-outside-scope')
      .map((finding) => [writesOf(finding), finding]),
  );
  const matters = findings.map((finding) => ({
    finding,
    alsoOutside: finding.kind === 'write-in-other-scope' ? outside.get(writesOf(finding)) : undefined,
  }));
  const told = new Set(matters.map(({ alsoOutside }) => alsoOutside));
  return matters.filter(({ finding }) => !told.has(finding));
}

/** One of the two can be waived alone, and each then has a row. */
function writesOf({ sources, path, paths, waiver }: AuditedFinding): string {
  return JSON.stringify([waiver?.reason, paths ?? [path], sources.map(({ log, seq }) => [log, seq])]);
}
