/**
 * A seeded session of any length, in dsh 0.2.1's rows and batches. The model reasons and answers,
 * and its tools read, edit, write and test files. A Lead also moves tasks and hears from its teammates.
 */
import { once } from 'remeda';
import { parseJson } from '@/server/parse-json';
import * as z from 'zod';
import { recordedText, SMALL_TEAM } from './logs';
import { SampleText } from './sample-text';

type Row = [type: string, data: object, extra?: object];
type Block = { type: 'reasoning' | 'text'; text: string } | ToolBlock;
type ToolBlock = { type: 'tool-call'; id: string; name: string; arguments: string };
type ToolUse = { name: string; args: object; output: string; meta?: object; logged?: Row };

export interface SessionPlan {
  id: string;
  cwd: string;
  seed: number;
  createdAt: number;
  parentId?: string;
  /** With teammates, the session is a Lead. */
  teammateIds?: string[];
  /** `streamed` unless it is given. */
  shape?: keyof typeof SHAPES;
}

const STEPS_PER_TURN = 20;
const MAX_TASKS = 256;
const APPEND = { surfaceOp: 'append' };
const MODEL = { provider: 'deepseek-official', model: 'deepseek-flash' };

/** Where a log's bytes are. `chunk` matches one piece of a reply's stream. */
const SHAPES = {
  /** Replies arrive token by token, and a read also lists its file line by line. */
  streamed: { chunk: /\s?\w{1,6}|[^\w]{1,2}/gu, mostThoughts: 25, mostLinesRead: 420, listsLines: true },
  /** Reasoning is long, each block of a reply arrives whole, and a read gives only its text. */
  plain: { chunk: /.+/gsu, mostThoughts: 100, mostLinesRead: 900, listsLines: false },
};

/** dsh's real system prompt and tool schemas, which start every log. */
const recordedOpening = once(async (): Promise<Row[]> => {
  const row = z.object({ type: z.string(), data: z.looseObject({}), surfaceOp: z.string().optional() });
  return (await recordedText(SMALL_TEAM))
    .split('\n')
    .flatMap((line) => parseJson(line, row) ?? [])
    .filter(({ type }) => ['system/message', 'request/header', 'request/context'].includes(type))
    .map(({ type, data, surfaceOp }) => [type, data, { surfaceOp }]);
});

export function headerText({ id, cwd, createdAt, parentId }: SessionPlan): string {
  const child = parentId && { parentSession: parentId, origin: 'subagent', delegationDepth: 1 };
  const header = { type: 'session', version: 4, id, createdAt, cwd, isSeeded: false, delegationDepth: 0 };
  return `${JSON.stringify({ ...header, ...child, agentPreset: 'standard' })}\n`;
}

export function logPathOf({ id, cwd }: SessionPlan): string {
  return `sessions/-${cwd.replaceAll('/', '-')}--/${id}/session.v4.jsonl.zstd`;
}

export class GeneratedSession {
  /** The text of each batch, which dsh writes as one frame. The first is the header. */
  readonly frames: string[];
  eventCount = 0;
  private readonly sample: SampleText;
  private readonly tasks: { id: string; revision: number; status: string }[] = [];
  private readonly shape: (typeof SHAPES)['plain'];
  private time: number;
  private at = { turn: 0, step: 0 };

  private constructor(readonly plan: SessionPlan) {
    this.sample = new SampleText(plan.seed);
    this.shape = SHAPES[plan.shape ?? 'streamed'];
    this.time = plan.createdAt;
    this.frames = [headerText(plan)];
  }

  /** Whole steps, until there are at least `frameCount` frames. */
  static async of(plan: SessionPlan, frameCount: number): Promise<GeneratedSession> {
    const session = new GeneratedSession(plan);
    const opening = await recordedOpening();
    session.writeStart();
    while (session.frames.length < frameCount) session.writeStep(opening);
    return session;
  }

  get taskCount(): number {
    return this.tasks.length;
  }

  addTasks(count: number): void {
    for (let added = 0; added < count; added += 1) this.write(this.createTask());
  }

  /** One more frame, in which the first task gets a new subject. */
  renameTask(subject: string): string {
    this.write(this.revise(0, { subject }));
    return this.frames.at(-1) ?? '';
  }

  private write(...rows: Row[]): void {
    const lines = rows.map(([type, data, extra]) => {
      this.time += this.sample.int(1, 200);
      return `${JSON.stringify({ type, seq: this.eventCount++, time: this.time, data, ...extra })}\n`;
    });
    this.frames.push(lines.join(''));
  }

  private writeStart(): void {
    const { id: teamId, teammateIds = [], seed, createdAt } = this.plan;
    this.write(['session/title', { title: `Session ${seed}`, messageSeqs: [], source: { kind: 'user' } }]);
    for (const [index, id] of teammateIds.entries()) {
      const member = { id, name: `mate-${index}`, description: 'Helps', provider: 'spawn', context: 'fresh' };
      const entry = {
        version: 0,
        childId: id,
        childCreatedAt: createdAt,
        mode: 'continuable',
        label: 'Helps',
      };
      this.write(['team/member', { version: 2, teamId, member: { ...member, phase: 'provisioning' } }]);
      this.write(
        ['subagent/catalog', entry],
        ['team/member', { version: 2, teamId, member: { ...member, phase: 'active' } }],
      );
    }
  }

  private writeStep(opening: Row[]): void {
    const { sample } = this;
    const startsTurn = this.at.step % STEPS_PER_TURN === 0;
    const { turn, step } = this.at;
    const at = (this.at = startsTurn ? { turn: turn + 1, step: 1 } : { turn, step: step + 1 });
    if (startsTurn) this.writeTurnStart(at.turn === 1 ? opening : []);
    else this.write(['step/start', at]);

    const reasoning: Block = {
      type: 'reasoning',
      text: sample.prose(sample.int(1, this.shape.mostThoughts)),
    };
    const words: Block = { type: 'text', text: sample.prose(sample.int(1, 4)) };
    if (at.step === STEPS_PER_TURN) {
      const end: Row = ['turn/end', { turn: at.turn, reason: { kind: 'completed' } }];
      return this.write(this.answer([reasoning, words]), ['step/end', at], end);
    }

    const { name, args, output, meta, logged } = this.toolUse();
    const callId = `call_${sample.uuid()}`;
    const call: ToolBlock = { type: 'tool-call', id: callId, name, arguments: JSON.stringify(args) };
    this.write(this.answer([reasoning, words, call]), [
      'tool/call',
      { ...at, callId, name, arguments: call.arguments },
    ]);
    const sourceEventSeqs = [this.eventCount - 1];
    if (logged) this.write(logged);
    const source = { kind: 'tool', callId };
    const content = [{ type: 'text', text: output }];
    const message = { role: 'tool', source, toolCallId: callId, content, isError: false, id: sample.uuid() };
    this.write(['tool/result', { ...at, message, meta }, { sourceEventSeqs, ...APPEND }], ['step/end', at]);
  }

  private writeTurnStart(opening: Row[]): void {
    const { sample, at } = this;
    const senderSessionId = at.turn > 1 ? this.plan.teammateIds?.[0] : undefined;
    const message = {
      content: [{ type: 'text', text: sample.prose(sample.int(2, 12)) }],
      source: senderSessionId
        ? { kind: 'agent-message', form: 'relay', senderSessionId }
        : { kind: 'user', rpcId: sample.uuid() },
      role: 'user',
      id: sample.uuid(),
    };
    const queue = { target: 'next-turn', start: 0 };
    this.write(
      ['agent/inbox/spliced', { ...queue, inserted: [message] }],
      ['turn/start', { turn: at.turn }],
      ['agent/inbox/spliced', { ...queue, removedCount: 1, inserted: [] }],
    );
    this.write(
      ['step/start', at],
      ...opening.slice(0, 1),
      ['user/message', message, APPEND],
      ...opening.slice(1),
    );
  }

  private answer(content: Block[]): Row {
    const { sample, time } = this;
    const usage = { inputTokens: sample.int(100, 9000), outputTokens: sample.int(20, 2000) };
    const chunk = (value: object): object => ({ type: 'chunk', time, chunk: value });
    const stream = content.flatMap((block, index) => {
      const tokens =
        (block.type === 'tool-call' ? block.arguments : block.text).match(this.shape.chunk) ?? [];
      const run = {
        type: `${block.type}-chunks`,
        time0: time,
        index,
        dt: tokens.slice(1).map(() => sample.int(0, 30)),
      };
      return [
        chunk({ type: 'block-start', index, blockType: block.type }),
        block.type === 'tool-call'
          ? { ...run, id: block.id, name: block.name, args: tokens }
          : { ...run, texts: tokens },
        chunk({ type: 'block-end', index, block }),
      ];
    });
    const kind = content.at(-1)?.type === 'tool-call' ? 'tool-calls' : 'stop';
    stream.push(chunk({ type: 'usage', usage }), chunk({ type: 'finish', reason: { kind } }));
    const message = { role: 'assistant', content, source: { kind: 'model', ...MODEL }, id: sample.uuid() };
    return ['assistant/message', { ...this.at, message, usage, stream }, APPEND];
  }

  private toolUse(): ToolUse {
    const { sample, plan, tasks } = this;
    const path = `${plan.cwd}/src/part-${sample.int(1, 40)}/file-${sample.int(1, 9)}.js`;
    const code = (least: number, most: number): string =>
      sample.codeLines(sample.int(least, most)).join('\n');
    const roll = sample.int(1, 100);
    if (plan.teammateIds && (roll <= 12 || tasks.length === 0)) return this.taskChange();
    if (roll <= 50) {
      const lines = sample
        .codeLines(sample.int(20, this.shape.mostLinesRead))
        .map((text, index) => ({ number: index + 1, text }));
      const listing = lines.map(({ number, text }) => `${number}: ${text}`).join('\n');
      const output = `<path>${path}</path>\n<type>file</type>\n<content>\n${listing}\n</content>`;
      const meta = { path, offset: 1, lines, totalLines: lines.length, lang: 'js' };
      return {
        name: 'read',
        args: { file_path: path },
        output,
        meta: this.shape.listsLines ? meta : undefined,
      };
    }
    if (roll <= 78) {
      const command = roll % 2 ? 'npm test' : `grep -rn -C3 report src/part-${sample.int(1, 40)}`;
      const args = { command, description: sample.prose(1) };
      return { name: 'bash', args, output: code(3, 270), meta: { cwd: plan.cwd } };
    }
    if (roll <= 95) {
      const [oldText, newText] = [code(3, 20), code(3, 30)];
      const args = { file_path: path, old_string: oldText, new_string: newText };
      const output = `The file ${path} has been updated successfully.`;
      return { name: 'edit', args, output, meta: { path, diffs: [{ path, oldText, newText }] } };
    }
    const output = `<path>${path}</path>\n<type>file</type>\n<content>\nCreated file\n</content>`;
    const meta = { operation: 'create', path, diffs: [] };
    return { name: 'write', args: { file_path: path, content: code(20, 200) }, output, meta };
  }

  /** Each task is created, claimed and completed in turn, and then the board's tasks are edited. */
  private taskChange(): ToolUse {
    const { sample, tasks } = this;
    const last = tasks.length - 1;
    const status = tasks[last]?.status ?? 'completed';
    let logged: Row;
    if (status === 'pending') logged = this.revise(last, { status: 'in_progress', ownerId: this.plan.id });
    else if (status === 'in_progress') logged = this.revise(last, { status: 'completed' });
    else if (tasks.length === MAX_TASKS)
      logged = this.revise(sample.int(0, last), { subject: sample.prose(1) });
    else logged = this.createTask();
    const args = { task_id: tasks.at(-1)?.id };
    return { name: 'team_task_update', args, output: JSON.stringify(tasks.at(-1)), logged };
  }

  private createTask(): Row {
    const { sample, tasks } = this;
    const earlier = tasks.length;
    tasks.push({ id: `task-${earlier + 1}`, revision: 0, status: 'pending' });
    return this.revise(earlier, {
      subject: sample.prose(1),
      description: sample.prose(sample.int(1, 6)),
      blockedBy: earlier === 0 ? [] : [`task-${sample.int(1, earlier)}`],
      writeScopes: [`src/part-${sample.int(1, 40)}`],
    });
  }

  private revise(index: number, fields: object): Row {
    const task = this.tasks[index];
    if (!task) throw new Error('the session has no such task');
    Object.assign(task, fields, { revision: task.revision + 1 });
    return ['team/task', { version: 2, teamId: this.plan.id, task }];
  }
}
