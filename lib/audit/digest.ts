/** The little of an audit that the board and the Teams page show. */
import { pick, uniqueBy } from 'remeda';
import type { AuditDigest, FindingTally } from '@/lib/team/model';
import type { Audit, AuditedFinding } from './model';
import { countBySeverity } from './queue';
import { footprintsOf } from './recorded/footprints';
import type { Part } from './recorded/net-changes';
import { byTask } from './task-evidence';

const LISTED_ERRORS = 20;

/** `parts` are in the order of the audit's `changes`. */
export function digestOf(audit: Audit, parts: readonly Part[]): AuditDigest {
  const open = audit.findings.filter(({ waiver }) => !waiver);
  const [findingsOf, footprints] = [byTask(open), footprintsOf(audit, parts)];
  const errors = uniqueBy(
    open.filter(({ severity }) => severity === 'error'),
    ({ taskIds }) => taskIds[0],
  );
  return {
    findings: {
      ...tallyOf(open),
      errors: errors
        .slice(0, LISTED_ERRORS)
        .map(({ message, phrase, taskIds: [taskId], time }) => ({ message, phrase, taskId, time })),
    },
    tasks: Object.fromEntries(
      audit.tasks.flatMap(({ id }) => {
        const [changed, own] = [footprints.get(id), findingsOf(id)];
        const findings = own.length > 0 ? tallyOf(own) : undefined;
        return changed || findings ? [[id, { changed, findings }]] : [];
      }),
    ),
    changedSince: Object.fromEntries(
      audit.verdicts.flatMap(({ id, decision, changedPaths = [] }) =>
        decision === 'accepted' ? [[id, changedPaths.slice(0, 1)]] : [],
      ),
    ),
  };
}

/** They come worst first. */
function tallyOf(findings: AuditedFinding[]): FindingTally {
  return { counts: countBySeverity(findings), worst: findings[0] && pick(findings[0], ['kind', 'severity']) };
}
