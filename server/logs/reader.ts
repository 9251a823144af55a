/** What the board needs of logs, wherever they are kept. It runs in a worker, off the thread that serves requests. */
import { discoverLogs } from './discover';
import { foldLog, type FoldAids } from './fold-log';
import { readTaskText } from './read-task-text';
import type { LogFold, ReadRequest } from './location';

export const logReader = {
  discoverLogs,
  foldLog: (request: ReadRequest): Promise<LogFold> => foldLog(request),
  readTaskText,
};
export type LogReader = typeof logReader;

export function readerWith(aids: FoldAids): LogReader {
  return { ...logReader, foldLog: (request) => foldLog(request, aids) };
}
