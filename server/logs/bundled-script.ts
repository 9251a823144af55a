/** What a command does, as a bundle stores it. Its masked text could not always be read to the same effect. */
import * as z from 'zod';
import type { Flow } from '@/lib/shell/flow';
import type { Script } from '@/lib/shell/model';

export const mark = z.literal(true).optional();
export const checkKind = z.enum(['test', 'lint', 'types', 'build']);
const texts = z.array(z.string());
const index = z.int().nonnegative();
const status = z.enum(['last', 'program', 'saved']);

const flow: z.ZodType<Flow> = z.lazy(() =>
  z.discriminatedUnion('op', [
    z.object({
      op: z.literal('step'),
      index,
      sure: z.boolean().optional(),
      isCmdlet: z.boolean().optional(),
      prints: status.optional(),
    }),
    z.object({ op: z.literal('list'), items: z.array(flow) }),
    z.object({
      op: z.literal('pipeline'),
      stages: z.array(flow),
      exit: z.enum(['last', 'any-failure', 'unknown']),
    }),
    z.object({ op: z.literal('if'), condition: flow, then: flow.optional(), otherwise: flow.optional() }),
    z.object({ op: z.enum(['not', 'subshell', 'maybe', 'call', 'try']), body: flow }),
    z.object({ op: z.literal('status'), of: z.enum([...status.options, 'success', 'failure']) }),
    z.object({ op: z.literal('save'), of: status }),
    z.object({ op: z.literal('settle') }),
    z.object({ op: z.enum(['exit', 'return']) }),
  ]),
);

const sweep = z.object({ under: z.string(), ending: z.string().optional(), isWholeCheckout: mark });

const step = z.object({
  words: texts,
  folder: z.string(),
  shown: z.enum(['end', 'start', 'some']),
  filters: z.array(index).optional(),
  isFilter: mark,
  mayBeCut: mark,
  isQuestion: mark,
  echoes: z.number().optional(),
  printsOther: mark,
  checks: z.array(
    z.object({
      runner: z.string(),
      target: z.string(),
      isTask: mark,
      kind: checkKind.optional(),
      folder: z.string(),
      paths: texts,
      narrowedBy: texts,
      widenedBy: texts,
    }),
  ),
  edits: z.array(z.object({ path: z.string(), how: z.enum(['edit', 'removal', 'output', 'log', 'format']) })),
  unlisted: z
    .object({
      isEdit: mark,
      hasPatterns: mark,
      under: z.string().optional(),
      sweeps: z.array(sweep).optional(),
    })
    .optional(),
  git: z
    .discriminatedUnion('kind', [
      z.object({
        kind: z.enum(['add', 'commit', 'commit-all', 'discard', 'stash', 'pop', 'apply', 'drop']),
        repository: z.string(),
        paths: texts,
        commits: z.number().optional(),
      }),
      z.object({ kind: z.literal('worktree'), repository: z.string(), path: z.string() }),
    ])
    .optional(),
});

export const scriptSchema: z.ZodType<Script> = z
  .object({ steps: z.array(step), flow, endFolder: z.string(), broken: mark })
  .refine(({ steps }) => steps.every(({ filters = [] }) => filters.every((at) => at < steps.length)));
