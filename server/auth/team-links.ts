/**
 * Reviewer links that open one Team. A link's token is derived from the Lead's, so rotating the tokens ends it,
 * and from a stored salt, so dropping that salt ends it alone.
 */
import { createHmac } from 'node:crypto';
import { isSameToken, type Tokens } from './tokens';

export interface Keys {
  tokens: Tokens;
  /** The salt of each Team that has a link. */
  teamLinks: ReadonlyMap<string, string>;
}

export function teamToken({ tokens, teamLinks }: Keys, teamId: string): string | undefined {
  const salt = teamLinks.get(teamId);
  return (
    salt &&
    createHmac('sha256', tokens.lead)
      .update(JSON.stringify([teamId, salt]))
      .digest('base64url')
  );
}

export function teamOfToken(keys: Keys, given: string | undefined): string | undefined {
  return [...keys.teamLinks.keys()].find((teamId) => isSameToken(teamToken(keys, teamId), given));
}
