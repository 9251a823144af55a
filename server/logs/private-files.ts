/** Files that exist to hold secrets. Masking is a guess, so their content is never shown at all. */
import { isCheck } from '@/lib/team/checks';
import { rewriteHeredocs, stepsIn } from '@/lib/team/command-text';
import { MASK } from '@/lib/team/edits';
import { excerpt } from './translator';

const PRIVATE_PATH = new RegExp(
  `(?:^|[\\\\/])(?:${[
    /\.env(?:rc|[._~-][^\\/]*)?|[^\\/]+\.env|\.dev\.vars/,
    /\.(?:npmrc|yarnrc\.yml|pypirc|netrc|pgpass|htpasswd|git-credentials)|id_(?:rsa|dsa|ecdsa|ed25519)|kubeconfig/,
    /\.?(?:credentials?|secrets?)(?:\.[\w-]+)?\.(?:json|ya?ml|toml|ini|txt|xml|properties)|credentials/,
    /service[_-]?account[\w.-]*\.json|\.?secrets[\\/][^\\/.]+(?:\.(?:txt|json|ya?ml|toml))?/,
    /[^\\/]+\.(?:pem|key|p12|pfx|jks|keystore|tfvars|tfstate)/,
    /\.(?:ssh|aws|gnupg|kube|docker)[\\/].+/,
  ]
    .map(({ source }) => source)
    .join('|')})$`,
  'i',
);

export function isPrivateFile(path: string): boolean {
  return PRIVATE_PATH.test(path);
}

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
