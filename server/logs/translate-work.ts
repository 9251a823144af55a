/** What an agent did and is waiting for. Of a tool's output, only what `ToolResult` names is kept. */
import * as z from 'zod';
import type { EventBody } from '@/lib/session/events';
import { withLazy } from './lazy';
import { labelOf, toolCall } from './translate-calls';
import { resultSchema, resultEvents } from './translate-result';
import { abridged, blocks, excerpt, id, textsOf, translator, type Translator } from './translator';

/** Some model adapters give every call an empty id. */
const callId = z.string().catch('');

function callEvents(loggedId: string, name: string, args: unknown): EventBody[] {
  const call = toolCall(name, args);
  return [{ kind: 'call', callId: loggedId, tool: excerpt(name), call, ...labelOf(call, args) }];
}

const source = z.object({ callId });
const output = resultSchema.pick({ isError: true, content: true });
const toolResult = resultSchema.pick({ meta: true, error: true }).extend({
  message: z.union([
    output.extend({ role: z.literal('tool'), source }),
    // Before format 4, the output is wrapped in a block of its own.
    z
      .object({ source, content: z.tuple([output], z.unknown()) })
      .transform(({ source, content: [wrapped] }) => ({ source, ...wrapped })),
  ]),
});
/** What a tool printed, from the row of its result. */
export function printedIn(row: unknown): string | undefined {
  const content = toolResult.safeParse(row).data?.message.content ?? output.safeParse(row).data?.content;
  return content && textsOf(content).join('\n');
}

const nestedCall = translator(
  z.object({ subCallId: callId, name: z.string(), arguments: z.unknown().optional() }),
  (data) => callEvents(data.subCallId, data.name, data.arguments),
);
const nestedResult = translator(resultSchema.extend({ subCallId: callId }), (data) =>
  resultEvents(data.subCallId, data),
);
const directoryChange = (isRoot: boolean): Translator =>
  translator(z.object({ cwd: id }), ({ cwd }) => [{ kind: 'directory', cwd, isRoot }]);

const count = z.number().default(0);
const usage = z
  .object({ inputTokens: count, outputTokens: count, cacheReadTokens: count, cacheWriteTokens: count })
  .transform((used) => ({
    input: used.inputTokens,
    cached: used.cacheReadTokens + used.cacheWriteTokens,
    output: used.outputTokens,
  }))
  .optional()
  .catch(undefined);

/** A request that gave no message has its usage only among the chunks of its stream. */
const failedAttempt = z.object({
  stream: z.array(
    z
      .object({ chunk: z.object({ usage }) })
      .optional()
      .catch(undefined),
  ),
});

function usageEvents(tokens: z.infer<typeof usage>): EventBody[] {
  return tokens ? [{ kind: 'usage', tokens }] : [];
}

export const WORK_TRANSLATORS: [string, Translator][] = [
  [
    'tool/call',
    translator(z.object({ callId, name: z.string(), arguments: z.unknown().optional() }), (data) =>
      callEvents(data.callId, data.name, data.arguments),
    ),
  ],
  [
    'tool/result',
    translator(
      toolResult,
      ({ message: { source, isError, content }, meta, error }, { replaces, sourceSeq }) =>
        // Compaction appends a second, shortened result for the same call. The first one stands.
        replaces ? [] : resultEvents(source.callId, { isError, content, meta, error }, sourceSeq),
    ),
  ],
  ['tool/code-dispatch-start', nestedCall],
  ['tool/ptc-dispatch-start', nestedCall],
  ['tool/code-dispatch', nestedResult],
  ['tool/ptc-dispatch', nestedResult],
  ['working-directory/change', directoryChange(false)],
  ['workspace-root/change', directoryChange(true)],
  [
    'job/settled',
    translator(
      z.object({ toolCall: source, jobId: id.optional(), detail: z.string().optional() }),
      ({ toolCall: started, jobId, detail: ending = '' }) => {
        const code = /^exit code: (-?\d+)/.exec(ending)?.[1];
        return [
          {
            kind: 'job-end',
            callId: started.callId,
            jobId,
            exitCode: code === undefined ? null : Number(code),
          },
        ];
      },
    ),
  ],
  [
    'approval/asked',
    translator(
      z.object({ id, callId: callId.optional(), toolName: z.string(), reason: z.string().optional() }),
      (data) => [
        {
          kind: 'call',
          callId: data.id,
          tool: data.toolName,
          call: {
            type: 'approval',
            callId: data.callId,
            text: excerpt([data.toolName, data.reason].filter(Boolean).join(': ')),
          },
        },
      ],
    ),
  ],
  [
    'approval/decided',
    translator(z.object({ id, outcome: z.string().max(80).optional() }), (data) => [
      { kind: 'result', callId: data.id, failed: false, decision: data.outcome },
    ]),
  ],
  [
    'assistant/message',
    translator(z.object({ message: z.object({ content: blocks }), usage }), ({ message, usage: tokens }) => {
      const words = textsOf(message.content).join('\n');
      const said = { kind: 'said', by: 'agent', isBlank: !/\S/.test(words) } as const;
      return [withLazy(said, 'text', () => abridged(words)), ...usageEvents(tokens)];
    }),
  ],
  [
    'compaction/summary',
    translator(z.object({ usage }), (data) => [...usageEvents(data.usage), { kind: 'compacted' }]),
  ],
  [
    'assistant/attempt',
    translator(failedAttempt, (data) =>
      usageEvents(data.stream.findLast((item) => item?.chunk.usage)?.chunk.usage),
    ),
  ],
];
