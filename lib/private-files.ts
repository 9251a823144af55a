/** Files that exist to hold secrets. Masking is a guess, so their content is never shown at all. */
import { anyOf } from './patterns';

const PRIVATE_NAME = anyOf([
  /^\.env(?:rc|[._~ -].*)?$|.\.env$|^\.(?:dev\.vars|flaskenv)(?:\..*)?$/,
  /^\.(?:npmrc|yarnrc\.yml|pypirc|pgpass|git-credentials|vault-token|vault[_-]?pass(?:word)?|my\.cnf|s3cfg|boto|dockercfg|terraformrc|secrets?)$/,
  /^[._]netrc$|^\.?htpasswd$|^pgpass\.conf$|^\.?credentials$|(?:^|\.)kubeconfig(?:\.ya?ml)?$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]*)?$|^ssh_host_\w+_key$/,
  /^\.?(?:credentials?|secrets?)(?:\.[\w-]+)?\.(?:json|ya?ml|toml|ini|txt|xml|properties)$/,
  /^(?:service[_-]?account|client_secret)[\w.-]*\.json$|^application_default_credentials\.json$/,
  /.\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|(?:tfvars|tfstate)(?:\.json)?)$/,
]);

const PRIVATE_FOLDER = /^\.(?:ssh|aws|gnupg|kube|docker)$/;
/** A folder of this name may also hold the source that manages secrets, so only data files count. */
const SECRETS_FOLDER = /^\.?secrets$/;
const DATA_FILE = /^[^.]+(?:\.(?:txt|json|ya?ml|toml))?$/;

/** What editors, tools and people add to the name of a copy. */
const COPY_MARK = anyOf([
  /[._ -](?:bak|bkp?|back|backup|old|new|orig|original|prev|previous|save|saved|copy|tmp|temp|sw[a-p]|rej|disabled|unused)\d*$/,
  /[._-](?:enc|encrypted|dec|decrypted|gpg|pgp|asc|age|sops|vault|b64|base64|gz|bz2|xz|zst|zip|tar|tgz)$/,
  /[._-](?:local|dev|development|test|stage|staging|prod|production)$/,
  /[._ -]\d[\dtz]*$| ?\(\d+\)$|\.~\d+~$|[~#]$|[ _-]*副本$| -$|^\.?#|^copy of /,
]);
/** No file system allows a longer name. */
const MAX_NAME_LENGTH = 255;

export function isPrivateFile(path: string): boolean {
  const folders = path.toLowerCase().split(/[\\/]/);
  const name = (folders.pop() ?? '').slice(-MAX_NAME_LENGTH);
  if (name === '') return false;
  if (folders.some((folder) => originalsOf(folder).some((original) => PRIVATE_FOLDER.test(original))))
    return true;
  const amongSecrets = SECRETS_FOLDER.test(folders.at(-1) ?? '');
  return originalsOf(name).some(
    (original) => PRIVATE_NAME.test(original) || (amongSecrets && DATA_FILE.test(original)),
  );
}

/** A name, and those of the files that it may be a copy of. */
function originalsOf(name: string): string[] {
  const names = [name];
  for (let next = originalOf(name); next && names.length < 12; next = originalOf(next)) names.push(next);
  // Vim hides its copy behind a dot.
  return /^\..*\.sw[a-p]$/.test(name) ? names.flatMap((each) => [each, each.slice(1)]) : names;
}

/** The mark is at the end, or before the extension as in `secrets copy.json`. */
function originalOf(name: string): string | undefined {
  const whole = name.slice(-MAX_NAME_LENGTH);
  if (COPY_MARK.test(whole)) return whole.replace(COPY_MARK, '');
  const dot = whole.lastIndexOf('.');
  const stem = whole.slice(0, Math.max(dot, 0));
  return COPY_MARK.test(stem) ? stem.replace(COPY_MARK, '') + whole.slice(dot) : undefined;
}
