/** One Team's board as plain text. */
import { describeCounts, describeFindingKind } from '@/lib/audit/describe';
import { columnOf, COLUMNS, columnTitle, countByColumn } from '@/lib/team/columns';
import { describeActivity, describeAge, describeFix, describeContact } from '@/lib/team/describe';
import { describeVerdict } from '@/lib/team/describe-reviews';
import { openBlockers } from '@/lib/team/graph';
import { memberName, ownerOf, tasksHeldBy } from '@/lib/team/members';
import type { AttentionItem, Member, Task, Team } from '@/lib/team/model';
import { printable } from '@/server/printable';

export function renderTeam(team: Team): string {
  const { tasks, members, attention } = team;
  const facts = [
    team.cwd ?? 'no workspace',
    `${countByColumn(tasks).completed} of ${tasks.length} completed`,
    ...(team.findings?.worst ? [describeCounts(team.findings.counts)] : []),
    describeContact(team.link).label,
    ...(team.enabled ? [] : ['Team mode off']),
    ...(team.archived ? ['archived'] : []),
    ...(team.stoppedWithOpen ? [`stopped with ${team.stoppedWithOpen} open`] : []),
  ];
  const lines = [
    `${team.title} (${team.id})`,
    facts.join(' · '),
    ...section(
      'Needs attention',
      attention.map((item) => attentionLine(item, team)),
    ),
    ...section(
      'Members',
      members.map((member) => memberLine(member, tasks)),
    ),
    ...COLUMNS.flatMap((column) =>
      section(
        columnTitle(column),
        tasks.filter((task) => columnOf(task) === column).map((task) => taskLine(task, team)),
      ),
    ),
  ];
  return lines.map(printable).join('\n');
}

function section(title: string, lines: string[]): string[] {
  return lines.length === 0
    ? []
    : ['', `  ${title} (${lines.length})`, ...lines.map((line) => `    ${line}`)];
}

function attentionLine({ message, evidence, since, fix }: AttentionItem, { link }: Team): string {
  const line = `${message} · ${describeAge(since, Date.now())} · ${evidence}`;
  return link.state === 'copy' ? line : `${line} → ${describeFix(fix)}`;
}

function memberLine(member: Member, tasks: Task[]): string {
  const held = tasksHeldBy(tasks, member.id).map(({ id }) => id);
  const facts = [describeActivity(member).label, ...(held.length > 0 ? [`holds ${held.join(', ')}`] : [])];
  return `${'  '.repeat(member.depth)}${memberName(member)}: ${facts.join(' · ')}`;
}

function taskLine(task: Task, { tasks, members }: Team): string {
  const open = openBlockers(tasks, task);
  const overlaps = task.status === 'completed' ? [] : task.overlaps;
  const facts = [
    ownerOf(members, task) ?? [],
    open.length > 0 ? `waits for ${open.join(', ')}` : [],
    task.findings?.worst && task.findings.worst.severity !== 'info'
      ? describeFindingKind(task.findings.worst.kind)
      : [],
    task.verdict && task.status === 'completed' ? describeVerdict(task.verdict) : [],
    overlaps.map(({ taskId, paths }) => `overlaps ${taskId} on ${paths.join(', ')}`),
  ].flat();
  return `${task.id.padEnd(8)} ${[task.subject, ...facts].join(' · ')}`;
}
