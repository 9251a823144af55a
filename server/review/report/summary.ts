/** A report's first screen: enough to decide on a merge, or to know where to look. */
import type { BlockContent } from 'mdast';
import { sumBy, unique } from 'remeda';
import { describeCounts } from '@/lib/audit/describe';
import { isUnreadEvidence } from '@/lib/audit/gaps';
import type { Audit, Command } from '@/lib/audit/model';
import { countBySeverity, queueOf } from '@/lib/audit/queue';
import { byTask } from '@/lib/audit/task-evidence';
import { say, t } from '@/lib/i18n/translate';
import { ownerOf } from '@/lib/team/members';
import { describeStatus } from '@/lib/team/task-changes';
import { decidingVerdict, isOpenRequest } from '@/lib/team/verdicts';
import { list, paragraph, strong, table, type Inline } from './nodes';
import { verdictLabel } from './reviews';
import { severityLabel } from './task-section';

const LISTED_FINDINGS = 5;

export function summaryOf(audit: Audit): BlockContent[] {
  const { tasks, findings, members, verdicts, gaps } = audit;
  const verdictsOf = byTask(verdicts.map((verdict) => ({ ...verdict, taskIds: [verdict.taskId] })));
  const onBoard = tasks.filter(({ status }) => status !== 'deleted');
  const completed = onBoard.filter(({ status }) => status === 'completed').length;
  const deciding = onBoard.flatMap(({ id }) => decidingVerdict(verdictsOf(id)) ?? []);
  const accepted = deciding.filter(
    ({ state, decision }) => state === 'current' && decision === 'accepted',
  ).length;
  const [requests, waived] = [
    verdicts.filter(isOpenRequest).length,
    findings.filter(({ waiver }) => waiver).length,
  ];
  const serious = findings.filter(({ severity, waiver }) => severity !== 'info' && !waiver);
  const [changesOf, commandsOf] = [byTask(audit.changes), byTask(audit.commands)];
  const writesOf = byTask([...audit.writes, ...audit.shellWrites]);

  const facts = [
    t('{completed} of {total} completed', { completed, total: onBoard.length }),
    t('{accepted} of {total} accepted', { accepted, total: onBoard.length }),
    requests > 0 &&
      t('{count, plural, one {# open request} other {# open requests}} for changes', { count: requests }),
    waived > 0 && t('{count} waived', { count: waived }),
    describeSize(audit.teamChanges, [...audit.writes, ...audit.shellWrites]),
  ];
  const bullets = [
    gaps.some(isUnreadEvidence) &&
      strong(t('Not all of the evidence could be read, so this audit is incomplete.'), 'error'),
    ...serious
      .slice(0, LISTED_FINDINGS)
      .map((finding) => [severityLabel(finding.severity), ' ', say(finding)]),
    serious.length > LISTED_FINDINGS && t('and {count} more', { count: serious.length - LISTED_FINDINGS }),
  ].filter(Boolean);
  const rows = queueOf(tasks, findings).map(({ task, counts }) => {
    const verdict = decidingVerdict(verdictsOf(task.id));
    return [
      [strong(task.id), ' ', task.subject],
      ownerOf(members, task),
      describeStatus(task.status),
      describeSize(changesOf(task.id), writesOf(task.id)),
      checkLabel(commandsOf(task.id).findLast(({ isCheck }) => isCheck)?.result),
      describeCounts(counts),
      verdict && verdictLabel(verdict),
    ];
  });
  return [
    paragraph([strong(describeCounts(countBySeverity(findings))), facts.map((fact) => fact && ` · ${fact}`)]),
    ...(bullets.length > 0 ? [list(bullets)] : []),
    ...table(
      2,
      t('Tasks'),
      [t('Task'), t('Owner'), t('Status'), t('Changes'), t('Last check'), t('Findings'), t('Verdict')],
      rows,
    ),
  ];
}

/** The logs have no counts, so lines are given only where every file was recorded. */
function describeSize(changes: Audit['teamChanges'], writes: Audit['writes']): string | undefined {
  const logged = writes.filter(({ recorded }) => !recorded);
  const count = unique([...changes, ...logged].map(({ path }) => path)).length;
  if (count === 0) return undefined;
  const files = t('{count, plural, one {# file} other {# files}}', { count });
  const [added, removed] = [
    sumBy(changes, (one) => one.added ?? 0),
    sumBy(changes, (one) => one.removed ?? 0),
  ];
  return logged.length > 0 ? files : `${files} +${added} −${removed}`;
}

function checkLabel(result: Command['result']): Inline {
  if (!result) return t('None run');
  if (result === 'passed') return t('Passed');
  return result === 'failed' ? strong(t('Failed'), 'error') : strong(t('Result unknown'), 'warning');
}
