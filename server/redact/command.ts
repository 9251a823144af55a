/** A command as it may be shown. It has been read by now, so nothing that is hidden here is lost to the audit. */
import { sortBy } from 'remeda';
import { isPrivateFile } from '@/lib/private-files';
import { passagesInto, type Layout } from '@/lib/shell/contents';
import type { Script } from '@/lib/shell/model';
import { MASK } from '@/lib/team/edits';
import { startOf } from '@/lib/shorten';
import { maskSecrets } from './mask-secrets';
import { redactScript } from './script';

export interface ShownCommand {
  command: string;
  /** The same without its here-documents, if it has any. */
  withoutDocuments?: string;
  script: Script;
}

const COMMAND_LENGTH = 4000;
/** A long here-document must not push what follows it, such as a test run, past the end. */
const DOCUMENT_LENGTH = 1000;
/** Longer than any secret that starts inside what is kept. */
const LOOK_AHEAD = 3600;
/** Looking a setting up by its name shows no value. */
const SETTING_NAME = /^['"]?\^?[A-Z][A-Z_]*=?['"]?$/;

const isPrivate = (file: string): boolean =>
  isPrivateFile(file) && !/^(?:process|import\.meta)\.env$/.test(file);

export function redactCommand(
  source: string,
  script: Script,
  { passages, documents, ends }: Layout,
): ShownCommand {
  const withheld = passagesInto(passages, isPrivate).flatMap(({ spans, isSearch }) =>
    spans.filter(({ pos, end }) => !isSearch || !SETTING_NAME.test(source.slice(pos, end))),
  );
  // What could not be read cannot be told from the content of a file that it names.
  if (script.broken && source.split(/[\s"'`<>|;&(),=]+/).some(isPrivateFile))
    withheld.push({ pos: 0, end: source.length });
  const pieces = sortBy(
    [
      ...withheld.map((span) => ({ ...span, is: 'withheld' as const })),
      ...documents.map((span) => ({ ...span, is: 'document' as const })),
      ...[...ends, source.length].map((end) => ({ pos: end, end, is: 'end' as const })),
    ],
    ({ pos }) => pos,
    [({ end }) => end, 'desc'],
  );

  const texts = { searched: '', masked: '' };
  /** It is masked before it is cut, so that half a secret is not left over. */
  function masked(text: string, length: number): string {
    const searched = text.slice(0, length + LOOK_AHEAD);
    const safe = maskSecrets(searched);
    texts.searched += searched;
    texts.masked += safe;
    return startOf(safe, length);
  }

  let [whole, bare, reached] = ['', '', 0];
  for (const piece of pieces) {
    if (piece.end <= reached && piece.pos < reached) continue;
    const before = masked(source.slice(reached, Math.max(reached, piece.pos)), COMMAND_LENGTH);
    const text = source.slice(piece.pos, piece.end);
    const lineEnd = text.endsWith('\n') ? '\n' : '';
    const hidden = piece.is === 'withheld' ? MASK + lineEnd : undefined;
    whole +=
      before +
      (hidden ??
        (text.length > DOCUMENT_LENGTH ? masked(text, DOCUMENT_LENGTH) + lineEnd : masked(text, Infinity)));
    bare += before + (hidden ?? (text === '' ? '' : `…${lineEnd}`));
    reached = piece.end;
  }
  const [command, withoutDocuments] = [
    startOf(whole.trim(), COMMAND_LENGTH),
    startOf(bare.trim(), COMMAND_LENGTH),
  ];
  return {
    command,
    withoutDocuments: withoutDocuments === command ? undefined : withoutDocuments,
    script: whole === source ? script : redactScript(script, { ...texts, source, bare }),
  };
}
