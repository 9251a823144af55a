/** Files that exist to hold secrets. Masking is a guess, so their content is never shown at all. */
import { MASK } from '@/lib/team/edits';
import { excerpt } from './translator';

const PRIVATE_PATH = new RegExp(
  `(?:^|[\\\\/])(?:${[
    /\.env(?:rc|[._-][^\\/]*)?|[^\\/]+\.env|\.dev\.vars/,
    /\.(?:npmrc|yarnrc\.yml|pypirc|netrc|pgpass|htpasswd|git-credentials)|id_(?:rsa|dsa|ecdsa|ed25519)|kubeconfig/,
    /\.?(?:credentials?|secrets?)(?:\.[\w-]+)?\.(?:json|ya?ml|toml|ini|txt|xml|properties)|credentials/,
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
/** The ways in which a command line carries text into a file, or quotes some from it. */
const CARRIES_CONTENT =
  /<<|>(?!&)|\b(?:tee|sed|perl|awk|grep|writeFile\w*|write\w*\(|(?:Set|Add)-Content|Out-File)/i;

/** A command as it may be shown. One that may spell out a private file's content keeps only that file's name. */
export function commandText(command: string): string {
  const file =
    CARRIES_CONTENT.test(command) &&
    command
      .split(/[\s"'`<>|;&(),=]+/)
      .find((word) => !/^(?:process|import\.meta)\.env$/.test(word) && isPrivateFile(word));
  return excerpt(file ? `${MASK} # may hold the content of ${file}` : command, COMMAND_LENGTH);
}
