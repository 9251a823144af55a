/** The only scripted part of dsh: a model that asks the driver what to say. */
import { randomUUID } from 'node:crypto';
import { LlmAdapter } from '@deepseek-ai/dsh-llm';
import type { Driver, ModelReply, ModelRequest } from '../rig-protocol';

interface Block {
  type: string;
  text?: string;
  isError?: boolean;
  content?: Block[];
}

interface Message {
  role: string;
  content: Block[];
  source?: { kind: string };
  isError?: boolean;
}

interface StreamRequest {
  sessionId: string;
  model?: string;
  reasoningEffort?: string;
  messages: Message[];
  signal: AbortSignal;
}

const SPOKEN_SOURCES = ['user', 'agent-message', 'team-message', 'subagent-settled', 'user-question-reply'];
const CHARACTERS_PER_TOKEN = 4;
const CONTEXT_WINDOW = 1_000_000;
const MODELS: Record<string, string> = { 'deepseek-flash': 'Scripted', 'deepseek-pro': 'Scripted Pro' };

export class ScriptedModel extends LlmAdapter {
  constructor(
    private readonly driver: Driver,
    private readonly isSubagent: (sessionId: string) => boolean,
  ) {
    super();
  }

  listModels(provider: string): Promise<object[]> {
    return Promise.resolve(Object.entries(MODELS).map(([id, name]) => ({ provider, id, name })));
  }

  resolveModel(provider: string, id: string): Promise<object> {
    const efforts = ['off', 'low', 'high', 'max'].map((effort) => ({ id: effort, name: effort }));
    const context = { contextWindow: CONTEXT_WINDOW };
    return Promise.resolve({ provider, id, name: MODELS[id] ?? id, context, reasoning: { efforts } });
  }

  async *stream({
    sessionId,
    model,
    reasoningEffort,
    messages,
    signal,
  }: StreamRequest): AsyncGenerator<object> {
    signal.throwIfAborted();
    const id = randomUUID();
    const reply = await new Promise<ModelReply>((resolve, reject) => {
      signal.addEventListener('abort', () => {
        this.driver.abort(id);
        reject(signal.reason as Error);
      });
      this.driver
        .complete({
          id,
          sessionId,
          model,
          reasoningEffort,
          isSubagent: this.isSubagent(sessionId),
          ...sinceLastReply(messages),
        })
        .then(resolve, reject);
    });

    if ('error' in reply) {
      yield {
        type: 'finish',
        reason: { kind: 'error', failure: { message: reply.error, code: reply.code ?? 'QUOTA' } },
      };
      return;
    }
    if ('text' in reply) {
      const blocks = Object.entries({
        ...(reply.reasoning && { reasoning: reply.reasoning }),
        text: reply.text,
      });
      for (const [index, [type, text]] of blocks.entries()) {
        yield { type: 'block-start', index, blockType: type };
        yield { type: `${type}-delta`, index, text };
        yield { type: 'block-end', index, block: { type, text } };
      }
    } else {
      const call = { id: `call_${id}`, name: reply.tool };
      const args = JSON.stringify(reply.args);
      yield { type: 'block-start', index: 0, blockType: 'tool-call' };
      yield { type: 'tool-call-delta', index: 0, ...call, argumentsDelta: args };
      yield { type: 'block-end', index: 0, block: { type: 'tool-call', ...call, arguments: args } };
    }
    yield { type: 'usage', usage: { inputTokens: tokensIn(messages), outputTokens: tokensIn(reply) } };
    const kind = 'tool' in reply ? 'tool-calls' : reply.isCutOff ? 'max-tokens' : 'stop';
    yield { type: 'finish', reason: { kind } };
  }
}

function sinceLastReply(messages: Message[]): Pick<ModelRequest, 'heard' | 'toolResult'> {
  const recent = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  const heard = recent.filter(({ source }) => SPOKEN_SOURCES.includes(source?.kind ?? '')).map(textOf);
  const message = recent.findLast(({ source }) => source?.kind === 'tool');
  // Before log format 4, a tool's result is wrapped in a block of its own.
  const result = message?.role === 'tool' ? message : message?.content[0];
  return { heard, toolResult: result && { text: textOf(result), isError: result.isError === true } };
}

function textOf({ content = [] }: { content?: Block[] }): string {
  return content.map((block) => block.text ?? '').join('\n');
}

function tokensIn(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / CHARACTERS_PER_TOKEN);
}
