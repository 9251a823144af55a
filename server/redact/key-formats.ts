/** Finds the keys that say by their own form what they are. */
import { anyOf } from '@/lib/patterns';
import { spansAfter, type Finder } from './spans';
import { formOf } from './value-forms';

const FORMATS = anyOf(
  [
    /(?<![A-Za-z0-9])[sr]k[-_](?=[\w-]{0,200}\d)[\w-]{20,}/,
    /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-)(?=[\w-]{0,200}[A-Z0-9])[\w-]{20,}/,
    // Variables start so too, such as `npm_config_registry`, but their words are short.
    /\b(?:npm_|hf_|whsec_|shpat_|dop_v1_|gsk_|hvs\.|pypi-|dckr_pat_|GOCSPX-|ya29\.)(?=[\w-]{0,200}[A-Z0-9])(?=[\w-]{0,40}[A-Za-z\d]{16})[\w-]{20,}/,
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /\bAIza[\w-]{35}/,
    /\bSG\.[\w-]{22}\.[\w-]{43}/,
    /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
  ],
  'g',
);

export const keyFormats: Finder = {
  cues: 'sk- sk_ rk- rk_ ghp_ gho_ ghu_ ghs_ ghr_ _pat_ glpat- xox xapp- npm_ hf_ whsec_ shpat_ dop_v1 hvs. pypi- gocspx ya29 akia asia aiza sg. eyj'.split(
    ' ',
  ),
  find: (text) =>
    spansAfter(FORMATS, text, ({ 0: key, index }, end) => (isName(key) ? undefined : { start: index, end })),
};

/** Such as `sk_buff_head_init_v2_helper`. */
function isName(key: string): boolean {
  return /^[sr]k(?:[-_](?:[a-z]{1,12}\d{0,2}|\d{1,2})){4,}$/.test(key) && formOf(key) !== 'random';
}
