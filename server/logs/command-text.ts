import { isCheck } from '@/lib/team/checks';
import { rewriteHeredocs, stepsIn } from '@/lib/team/command-text';
import { MASK } from '@/lib/team/edits';
import { isPrivateFile } from '@/server/redact/private-files';
import { excerpt } from './translator';

const COMMAND_LENGTH = 4000;
/** A long here-document must not push what follows it, such as a test run, past the end. */
const HEREDOC_LENGTH = 1000;
/** The ways in which a command line carries text into a file, or quotes some from it. */
const CARRIES_CONTENT =
  /<<|>(?!&)|\b(?:tee|dotenvx?|sed|perl|awk|grep|writeFile\w*|write\w*\(|(?:Set|Add)-Content|Out-File)/i;

/** A command as it may be shown. One that may spell out a private file's content keeps that file's name, and its checks. */
export function commandText(command: string): string {
  const file = CARRIES_CONTENT.test(command) && privateFileIn(command);
  if (!file) {
    const shortened = rewriteHeredocs(command, (body) =>
      body.length > HEREDOC_LENGTH ? excerpt(body, HEREDOC_LENGTH) : body,
    );
    return excerpt(shortened, COMMAND_LENGTH);
  }
  const checks = stepsIn(command).filter((step) => isCheck(step) && !privateFileIn(step));
  return excerpt([`${MASK} # may hold the content of ${file}`, ...checks].join('\n'), COMMAND_LENGTH);
}

function privateFileIn(command: string): string | undefined {
  return command
    .split(/[\s"'`<>|;&(),=]+/)
    .find((word) => !/^(?:process|import\.meta)\.env$/.test(word) && isPrivateFile(word));
}
