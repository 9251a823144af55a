/** The words in which requests for changes reach a task's owner. */
import { unique } from 'remeda';
import { FROM_A_PERSON } from '@/lib/session/inbox';
import { placeOfComment, type LineComment, type Verdict } from './verdicts';

/** dsh takes 64 KiB in a message, and a character can need three bytes. */
const MESSAGE_LENGTH = 20_000;

export function reviewersOf(requests: readonly Verdict[]): string {
  return unique(requests.map(({ reviewer }) => reviewer)).join(' and ');
}

/** One message, unless the review is too long for that. */
export function reviewMessages(taskId: string, requests: readonly Verdict[]): string[] {
  const opening = `${FROM_A_PERSON}\n${taskId} is now assigned to you again, because ${reviewersOf(requests)} reviewed it and asked for changes. Make them, and complete the task again. The review:\n`;
  const passages = requests.flatMap(({ reviewer, note, comments = [] }) =>
    [requests.length > 1 ? `From ${reviewer}:\n${note}` : note, ...comments.map(passageOf)].filter(Boolean),
  );
  const parts: string[] = [];
  for (const passage of passages) {
    const last = parts.at(-1);
    if (last !== undefined && last.length + passage.length < MESSAGE_LENGTH)
      parts[parts.length - 1] += `\n\n${passage}`;
    else parts.push(passage);
  }
  return parts.map((part, at) => {
    const start = at === 0 ? opening : `${FROM_A_PERSON}\nPart ${at + 1} of the review of ${taskId}:\n`;
    return start + part + (at < parts.length - 1 ? '\n\nThe review goes on in the next message.' : '');
  });
}

function passageOf(comment: LineComment): string {
  const { worktree, side, quote = [], text } = comment;
  const notes = [
    side && 'removed lines, by their old numbers',
    worktree && `in the worktree ${worktree}`,
  ].filter(Boolean);
  const place = placeOfComment(comment) + (notes.length > 0 ? ` (${notes.join('; ')})` : '');
  return [place, ...quote.map((line) => `> ${line}`), text].join('\n');
}
