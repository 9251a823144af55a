/** How an agent is getting on: its provider's failures, the size of its context, and its to-dos. */
import * as z from 'zod';
import { detail, excerpt, translator, type Translator } from './translator';

const KEPT_TODOS = 50;

const todo = z.object({
  content: z.string().transform((words) => excerpt(words)),
  status: z.string().max(80),
});

export const PROGRESS_TRANSLATORS: [string, Translator][] = [
  [
    'llm/retry',
    translator(
      z.object({ failure: z.object({ message: detail, code: detail }).catch({}) }),
      ({ failure }) => [{ kind: 'retry', error: failure.message, code: failure.code }],
    ),
  ],
  [
    'request/context',
    translator(z.object({ contextWindow: z.number().positive() }), ({ contextWindow }) => [
      { kind: 'context', window: contextWindow },
    ]),
  ],
  [
    'todo/write',
    translator(z.object({ todos: z.array(todo) }), ({ todos }) => [
      { kind: 'todos', todos: todos.slice(0, KEPT_TODOS) },
    ]),
  ],
];
