/** One Team's report as a tree, from which both the Markdown and the HTML are written. */
import type { BlockContent } from 'mdast';
import { mapValues, pick } from 'remeda';
import { describeCitation, describeOperatorAction, describeOutcome } from '@/lib/audit/describe';
import { describeBasis } from '@/lib/audit/describe-changes';
import { MANY_TASKS } from '@/lib/audit/grouping';
import type { AuditReport } from '@/lib/audit/model';
import { queueOf } from '@/lib/audit/queue';
import { indexEvidence } from '@/lib/audit/task-evidence';
import { formatList } from '@/lib/i18n/format';
import { say, t } from '@/lib/i18n/translate';
import { operatorWords } from '@/lib/team/actions';
import { nameOf } from '@/lib/team/members';
import { teamChangesSection } from './changes';
import { code, heading, list, paragraph, strong, table, type Block } from './nodes';
import { commentsSection, verdictsTable, waiversTable } from './reviews';
import { summaryOf } from './summary';
import { findingCells, taskSection, utc } from './task-section';

export function documentOf(report: AuditReport): Block[] {
  const { title, id, cwd, updatedAt, members, tasks, findings, gaps } = report;
  const queue = queueOf(tasks, findings);
  const [ofFew, ofMany] = splitByCrowd(report);
  const evidenceOf = indexEvidence({ ...report, ...ofFew });
  const others: [summary: string, BlockContent[]][] = [
    [t('Under many tasks at once'), taskSection(report, { ...evidenceOf(''), ...ofMany })],
    [t('Outside any task'), taskSection(report, evidenceOf(undefined))],
  ];

  return [
    heading(1, t('Audit: {title}', { title })),
    ...summaryOf(report),
    ...table(
      2,
      t('Findings'),
      [t('Severity'), t('Finding'), t('Source')],
      findings.map((finding) => [
        ...findingCells(finding),
        [
          describeBasis(finding.basis),
          ' · ',
          formatList(finding.sources.map((source) => describeCitation(source, members))),
        ],
      ]),
    ),
    ...teamChangesSection(report),
    ...peopleSections(report),
    heading(2, t('What this audit cannot see')),
    list([
      ...gaps.map(say),
      t(
        '“Completed” is what an agent claimed. The findings rest on the logs and the recorded changes, and do not verify the work.',
      ),
    ]),
    heading(2, t('Evidence')),
    list([
      [t('Team'), ' ', code(id), cwd !== null && [' · ', t('Workspace'), ' ', code(cwd)]],
      t('The last event is from {time}. All times are in UTC.', { time: utc(updatedAt) }),
    ]),
    ...queue.map(({ task }): Block => ({
      type: 'fold',
      summary: `${task.id} ${task.subject}`,
      children: taskSection(report, evidenceOf(task.id)),
    })),
    ...others.flatMap(([summary, children]): Block[] =>
      children.length > 0 ? [{ type: 'fold', summary, children }] : [],
    ),
    ...table(
      2,
      t('Logs read'),
      [t('Log'), t('Events'), 'SHA-256'],
      report.logs.map(({ sessionId, path, events, sha256, bytes }) => [
        [strong(nameOf(members, sessionId)), ' ', code(path)],
        String(events),
        sha256 === undefined
          ? t('It can no longer be read')
          : [code(sha256), ' ', t('of {bytes, number} bytes', { bytes: bytes ?? 0 })],
      ]),
    ),
  ];
}

const DEEDS = [
  'changes',
  'gitEvents',
  'writes',
  'shellWrites',
  'commands',
  'toolErrors',
  'approvals',
  'messages',
] as const;
type Deeds = Pick<AuditReport, (typeof DEEDS)[number]>;

/** A member that holds many tasks at once would otherwise have all that it did listed under each of them. */
function splitByCrowd(report: AuditReport): [ofFew: Deeds, ofMany: Deeds] {
  const part = (isCrowded: boolean): Deeds =>
    mapValues(pick(report, DEEDS), (deeds: { taskIds: string[] }[]) =>
      deeds.filter(({ taskIds }) => taskIds.length > MANY_TASKS === isCrowded),
    ) as Deeds;
  return [part(false), part(true)];
}

function peopleSections(report: AuditReport): BlockContent[] {
  const { operatorActions, members } = report;
  const orNone = (title: string, section: BlockContent[]): BlockContent[] =>
    section.length > 0
      ? section
      : [heading(2, title), paragraph(t('None are recorded in this dashboard’s data folder.'))];
  const actionRows = operatorActions.map(({ time, actor, action, outcome }) => [
    utc(time),
    'taskId' in action ? action.taskId : outcome.status === 'applied' && outcome.taskId,
    actor.kind === 'standing-order'
      ? t('{action}, by the Lead’s standing order', { action: describeOperatorAction(action, members) })
      : describeOperatorAction(action, members),
    describeOutcome(outcome),
    operatorWords(action),
  ]);
  return [
    ...orNone(t('Verdicts'), verdictsTable(report)),
    ...commentsSection(report),
    ...waiversTable(report),
    ...orNone(
      t('Operator actions'),
      table(
        2,
        t('Operator actions'),
        [t('Time'), t('Task'), t('Action'), t('Outcome'), t('Reason or message')],
        actionRows,
      ),
    ),
  ];
}
