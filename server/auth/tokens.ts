/** One access token per role. They are stored, so that links survive a restart. */
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { codeOf, messageOf, UsageError } from '@/lib/errors';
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
      const content = `${JSON.stringify(fresh, null, 2)}\n`;
      await (rotate ? writeFileAtomic(path, content, { mode: 0o600 }) : createUnlessPresent(path, content));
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
  return ROLES.find((role) => isSameToken(tokens[role], given));
}

export function isSameToken(own: string | undefined, given: string | undefined): boolean {
  // Comparing digests takes the same time whatever the length and content of the guess.
  return Boolean(own && given && timingSafeEqual(digest(own), digest(given)));
}

/** Two dashboards may start at the same moment. The first file stands, so that both print links that last. */
async function createUnlessPresent(path: string, content: string): Promise<void> {
  const draft = `${path}.${randomBytes(6).toString('hex')}`;
  await writeFileAtomic(draft, content, { mode: 0o600 });
  try {
    await link(draft, path);
  } catch (error) {
    // Some file systems have no hard links.
    if (codeOf(error) !== 'EEXIST') await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

function newToken(): string {
  return randomBytes(32).toString('base64url');
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
