/** What the recorder needs to know of one of dsh's tool calls. */
import { resolve } from 'node:path';
import { mayWriteFiles } from '@/lib/quiet-tools';
import type { DshContext, Session, SessionEvent, ToolExecution } from '@/plugin/dsh';
import type { WatchedCall } from './team-recorder';

const CALL_EVENTS = ['tool/call', 'tool/ptc-dispatch-start', 'tool/code-dispatch-start'];
/** dsh runs no more calls of one agent at once. */
const KEPT_CALLS = 64;

/** An audit knows a call by its seq, since some models give every call the same id. A hook is told only the id. */
export class LoggedCalls {
  private readonly latest = new WeakMap<Session, { id: unknown; name: unknown; seq: number }[]>();

  note(session: Session, { type, seq, data }: SessionEvent): void {
    if (!CALL_EVENTS.includes(type)) return;
    const call = { id: data?.subCallId ?? data?.callId, name: data?.name, seq };
    this.latest.set(session, [...(this.latest.get(session) ?? []).slice(1 - KEPT_CALLS), call]);
  }

  describe(
    ctx: DshContext,
    { agent, name, callId, arguments: args }: ToolExecution,
  ): WatchedCall | undefined {
    const session = agent?.session;
    const logged =
      session && this.latest.get(session)?.findLast((call) => call.id === callId && call.name === name);
    if (!session || !logged) return undefined;
    const textIn = (...keys: string[]): string =>
      keys
        .map((key) => args?.[key])
        .filter((value) => typeof value === 'string')
        .join('\n');
    const start = ctx.get('workingDirectory')?.get(session) ?? session.header.cwd ?? '';
    const cwd = resolve(start, typeof args?.workdir === 'string' ? args.workdir : '.');
    return {
      log: session.id,
      seq: logged.seq,
      cwd,
      text: textIn('command', 'workdir', 'file_path', 'path', 'name'),
      content: textIn('content', 'new_string', 'new_str', 'file_text', 'input'),
    };
  }
}

export function canWrite({ name, arguments: args }: ToolExecution): boolean {
  return mayWriteFiles(name) && !(name.startsWith('str_replace') && args?.command === 'view');
}

/** A `&` that the line neither waits for nor stops. */
const LEAVES_PROCESS = /(?:[^&|<>]&[ \t]*(?:$|\)|disown\b)|\b(?:nohup|setsid)\s)/m;

/** What a call has left running. dsh tells of the end of its own jobs alone, so any other lasts as long as its agent. */
export function jobOf({ name, arguments: args }: ToolExecution, result: unknown): string | undefined {
  const jobId = (result as { value?: { jobId?: unknown } } | undefined)?.value?.jobId;
  const command = typeof args?.command === 'string' ? args.command : '';
  const leavesProcess = LEAVES_PROCESS.test(command) && !/\b(?:wait|p?kill)\b/.test(command);
  return typeof jobId === 'string' ? jobId : leavesProcess || name.startsWith('terminal_') ? name : undefined;
}
