/** Scripted logs behind the routers, read again for each question, for tests of reviews. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AuditReport } from '@/lib/audit/model';
import { deriveTeam } from '@/lib/team/derive';
import type { Team } from '@/lib/team/model';
import type { Verdict } from '@/lib/team/verdicts';
import type { Records } from '@/server/records/records';
import { callersOn } from './callers';
import { folderWith } from './hub';

type Callers = Awaited<ReturnType<typeof callersOn>>;

export class Reviewed {
  /** `save` gives a path with the logs as they are now. */
  constructor(
    private readonly save: () => string | Promise<string>,
    readonly records: Records,
  ) {}

  async callers(): Promise<Callers> {
    return callersOn(await this.save(), this.records);
  }

  /** On task-1 as it stands. With a note or comments, it asks for changes. */
  async review(reviewer: string, more: { note?: string; comments?: [] } = {}): Promise<Verdict> {
    const api = (await this.callers()).reviewer;
    const revision = (await api.task.revisions({ teamId: 'lead', taskId: 'task-1' })).length;
    const decision = (more.note ?? more.comments) ? 'changes-requested' : 'accepted';
    return api.audit.review({ teamId: 'lead', taskId: 'task-1', revision, decision, reviewer, ...more });
  }

  async report(): Promise<AuditReport> {
    const { content } = await (
      await this.callers()
    ).lead.audit.report({ teamId: 'lead', format: 'json', diffs: true });
    return (JSON.parse(content) as { teams: [AuditReport] }).teams[0];
  }

  async states(): Promise<string[]> {
    return (await this.report()).verdicts.map(({ reviewer, state }) => `${reviewer} ${state}`);
  }

  async board(): Promise<Team | undefined> {
    const { hub, digests } = (await this.callers()).runtime;
    await digests.update('lead');
    const record = hub.assemble('lead')?.record;
    return record && deriveTeam(record);
  }

  /** Returns the path of a new bundle. */
  async bundle(): Promise<string> {
    const { base64 } = await (await this.callers()).reviewer.audit.bundle({ teamId: 'lead' });
    const path = join(folderWith(), 'team.dshreview');
    writeFileSync(path, Buffer.from(base64, 'base64'));
    return path;
  }
}
