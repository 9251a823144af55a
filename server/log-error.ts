import { printableLines } from './printable';

/** For a fault of our own, which no refusal explains. Its text may quote a log. */
export function logError(what: string, error: unknown): void {
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
  console.error(printableLines(`${what}: ${detail}`));
}
