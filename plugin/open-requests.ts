/**
 * Shares a Lead agent's approvals and questions with dsh Web: both may answer, and the first answer wins. A listener
 * that throws would deny an approval, so whatever goes wrong here, the request goes on to dsh Web as it came.
 */
import { randomUUID } from 'node:crypto';
import { OVERDUE_PREFIX } from '@/lib/overdue';
import { openRequestSchema, type CommandOf, type OpenRequest } from './contract';
import type { Agent, DshContext, PersonRequest, Session, SessionEvent } from './dsh';
import { guarded } from './guarded';
import { Refusal } from './team-service';

const CALL_EVENTS = new Set(['tool/call', 'tool/code-dispatch-start', 'tool/ptc-dispatch-start']);
const KEPT_CALLS = 64;
/** A longer request is left to dsh Web, for nobody may approve what was cut short. */
const MAX_REQUEST_LENGTH = 100_000;

export class OpenRequests {
  private readonly open = new Map<string, { request: OpenRequest; settle: (answer: unknown) => void }>();
  /** An approval names its call, and does not say what the call would do. */
  private readonly recentArguments = new WeakMap<Session, Map<unknown, unknown>>();

  constructor(
    private readonly ctx: DshContext,
    private readonly onChange: () => void,
  ) {
    ctx.on('session/event', guarded(ctx, this.remember.bind(this)));
    ctx.on('approval/request', (request, next) => this.share('approval', request, next), { prepend: true });
    ctx.on('user-questions/request', (request, next) => this.share('question', request, next), {
      prepend: true,
    });
  }

  list(): OpenRequest[] {
    return [...this.open.values()].map(({ request }) => request);
  }

  async answer(lead: Agent, { requestId, approve, answers }: CommandOf<'answer'>): Promise<void> {
    if (answers && requestId.startsWith(OVERDUE_PREFIX)) {
      const questions = this.ctx.get('userQuestions');
      if (await questions?.answer?.(lead, requestId.slice(OVERDUE_PREFIX.length), { answers })) return;
    }
    const { request, settle } = this.open.get(requestId) ?? {};
    if (request?.agentId !== lead.id || !settle) throw new Refusal('REQUEST_GONE', 'it is no longer open');
    const fits = request.kind === 'approval' ? approve !== undefined : answersFit(request, answers);
    if (!fits) throw new Refusal('ANSWER_DOES_NOT_FIT', 'the answer is not one to this request');
    this.open.delete(requestId);
    settle(request.kind === 'question' ? { answers } : approve ? 'allowed-once' : 'rejected');
  }

  private remember(session: Session, { type, data }: SessionEvent): void {
    if (!CALL_EVENTS.has(type) || session.header.origin === 'subagent') return;
    const calls = this.recentArguments.get(session) ?? new Map<unknown, unknown>();
    this.recentArguments.set(session, calls.set(data?.subCallId ?? data?.callId, data?.arguments));
    if (calls.size > KEPT_CALLS) calls.delete(calls.keys().next().value);
  }

  private async share(
    kind: OpenRequest['kind'],
    asked: PersonRequest,
    next: () => Promise<unknown>,
  ): Promise<unknown> {
    let ours: { answered: Promise<unknown>; withdraw: () => void } | undefined;
    guarded(this.ctx, () => (ours = this.offer(kind, asked)))();
    if (!ours) return next();
    try {
      return await Promise.race([ours.answered, next()]);
    } finally {
      guarded(this.ctx, ours.withdraw)();
    }
  }

  private offer(
    kind: OpenRequest['kind'],
    asked: PersonRequest,
  ): { answered: Promise<unknown>; withdraw: () => void } | undefined {
    const { agent, signal, callId, toolName: tool, reason, questions } = asked;
    if (!agent || agent.session.header.origin === 'subagent') return undefined;
    const given = this.recentArguments.get(agent.session)?.get(callId);
    const request = openRequestSchema.parse({
      ...{ id: randomUUID(), agentId: agent.id, kind, callId, tool, reason, questions },
      arguments: typeof given === 'string' ? given : JSON.stringify(given),
    });
    if (JSON.stringify(request).length > MAX_REQUEST_LENGTH) return undefined;

    // dsh Web takes its card down only when the request's signal aborts.
    const ended = new AbortController();
    asked.signal = AbortSignal.any([ended.signal, ...(signal ? [signal] : [])]);
    const forget = guarded(this.ctx, () => {
      this.open.delete(request.id);
      this.onChange();
    });
    const answered = new Promise((settle) => this.open.set(request.id, { request, settle }));
    asked.signal.addEventListener('abort', forget);
    guarded(this.ctx, this.onChange)();
    return {
      answered,
      withdraw() {
        ended.abort();
        asked.signal = signal;
        forget();
      },
    };
  }
}

/** Each question has an answer of its own options or of free text. Some may be skipped, but not all. */
function answersFit({ questions = [] }: OpenRequest, answers: CommandOf<'answer'>['answers']): boolean {
  return (
    answers?.length === questions.length &&
    answers.some(({ selected, custom }) => selected.length > 0 || custom) &&
    questions.every(({ id, options = [], multiSelect }) => {
      const selected = answers.find((answer) => answer.id === id)?.selected;
      if (!selected || (selected.length > 1 && !multiSelect)) return false;
      return selected.every((label) => options.some((option) => option.label === label));
    })
  );
}
