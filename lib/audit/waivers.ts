/** Names each finding, and puts reviewers' waivers on those that they were given for. */
import { hashOf } from '@/lib/shell/lines';
import type { JudgedWaiver, Reviews } from '@/lib/team/verdicts';
import type { Audit, AuditedFinding, Finding } from './model';

/**
 * A finding that gains evidence gets another id, so a waiver never covers more than its reviewer saw. Other sessions'
 * logs are left out, since a bundle holds none.
 */
export function identified(finding: Finding, isOwnLog: (id: string) => boolean): AuditedFinding {
  const { kind, severity, taskIds, time, path, paths = [path], sources } = finding;
  const cited = sources.flatMap(({ log, seq }) => (isOwnLog(log) ? `${log} ${seq}` : []));
  const hash = hashOf([severity, taskIds, paths, cited].join('\n')) >>> 0;
  return { id: `${kind}-${time.toString(36)}-${hash.toString(36)}`, ...finding };
}

export function withWaivers(
  findings: AuditedFinding[],
  { waivers, closures }: Reviews,
): Pick<Audit, 'findings' | 'waivers'> {
  if (waivers.length === 0) return { findings, waivers: [] };
  const closureOf = new Map(closures.map((closure) => [closure.closes, closure]));
  const waiverOf = new Map(waivers.filter(({ id }) => !closureOf.has(id)).map((one) => [one.findingId, one]));
  const ids = new Set(findings.map(({ id }) => id));
  return {
    findings: findings.map((finding) => ({ ...finding, waiver: waiverOf.get(finding.id) })),
    waivers: waivers.map((waiver): JudgedWaiver => {
      const closure = closureOf.get(waiver.id);
      return {
        ...waiver,
        closure,
        state: closure?.kind ?? (ids.has(waiver.findingId) ? 'current' : 'outdated'),
      };
    }),
  };
}
