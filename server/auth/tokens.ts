/** One access token per role. They are stored, so that links survive a restart. */
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { messageOf, UsageError } from '@/lib/errors';
import { ROLES, type Role } from '@/lib/roles';
import { parseJson } from '@/server/parse-json';

export type Tokens = Record<Role, string>;

const token = z.string().regex(/^[\w-]{32,}$/);
const tokenFileSchema = z.object({ version: z.literal(1), lead: token, reviewer: token });

export async function loadTokens(dataDir: string, rotate: boolean): Promise<Tokens> {
  const path = join(dataDir, 'tokens.json');
  let text: string;
  try {
    if (rotate || !existsSync(path)) {
      await mkdir(dataDir, { recursive: true, mode: 0o700 });
      const fresh = { version: 1, lead: newToken(), reviewer: newToken() };
      await writeFileAtomic(path, `${JSON.stringify(fresh, null, 2)}\n`, { mode: 0o600 });
    }
    text = await readFile(path, 'utf8');
  } catch (error) {
    throw new UsageError(
      `The access tokens cannot be kept in ${path} (${messageOf(error)}). Name a writable folder with --data-dir.`,
    );
  }
  const stored = parseJson(text, tokenFileSchema);
  if (stored) return { lead: stored.lead, reviewer: stored.reviewer };
  throw new UsageError(
    `${path} is damaged, or from a later version. Start with --rotate-tokens to make new links.`,
  );
}

export function roleOfToken(tokens: Tokens, given: string | undefined): Role | undefined {
  // Comparing digests takes the same time whatever the length and content of the guess.
  return given ? ROLES.find((role) => timingSafeEqual(digest(tokens[role]), digest(given))) : undefined;
}

function newToken(): string {
  return randomBytes(32).toString('base64url');
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
