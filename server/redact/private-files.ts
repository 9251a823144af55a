/** Files that exist to hold secrets. Masking is a guess, so their content is never shown at all. */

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
