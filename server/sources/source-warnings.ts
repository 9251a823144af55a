/** Everything that is wrong in one source, whether or not it concerns a Team. */
import { worded } from '@/lib/i18n/translate';
import type { Warning } from '@/lib/team/model';
import { warningsAbout } from './log-warnings';
import { isWithin } from './source-spec';
import type { Source } from './source';
import { isAskedFor, type SessionIndex } from './session-index';

export function sourceWarnings(source: Source, index: SessionIndex): Warning[] {
  const { spec, sqliteStore } = source;
  const logs = [...source.logs.values()].filter((log) => isAskedFor(log, source));
  const warnings = [...source.warnings];
  const orphans = new Map<string, string>();
  for (const log of logs) {
    // A deleted session is nothing to warn about, except on a Team that is still on screen.
    if (log.vanished) continue;
    warnings.push(...warningsAbout(log));
    const parentId = log.state?.header.parentId;
    const wasAskedFor = spec.focus === undefined || isWithin(log.found.key, spec.focus);
    if (parentId !== undefined && wasAskedFor && !index.get(parentId)) orphans.set(parentId, log.found.path);
  }
  for (const [parentId, path] of orphans) {
    const words = worded(
      '{path} is a subagent’s log, and its parent’s was not found, so no board is shown for it. Open the log of its parent, {parentId}, with it.',
      { path, parentId },
    );
    warnings.push({ code: 'LEAD_LOG_MISSING', ...words, path });
  }

  if (sqliteStore && !source.hasBridge) {
    const words = worded(
      '{path} holds this home’s sessions, and only the bridge can read it. Newer Teams are missing, and those shown may be out of date. Start dsh with the bridge connected.',
      { path: sqliteStore },
    );
    warnings.push({ code: 'STORE_SQLITE', ...words, path: sqliteStore });
  }
  if (!source.bridges && logs.length === 0 && warnings.length === 0) {
    const words = worded(
      '{path} holds no dsh session log. Name a dsh home, a sessions folder, a session log or an exported ZIP.',
      { path: spec.name },
    );
    warnings.push({ code: 'NOT_A_LOG', ...words, path: spec.name });
  }
  return warnings;
}
