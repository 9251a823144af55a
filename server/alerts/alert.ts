/** What is said of one attention item. Its evidence is left out, because that can hold code or an agent's words. */
import { createHash } from 'node:crypto';
import { describeTitle } from '@/lib/team/describe';
import type { AttentionItem } from '@/lib/team/model';
import { maskSecrets } from '@/server/redact/mask-secrets';

export interface Alert {
  id: string;
  kind: string;
  teamId: string;
  team: string;
  message: string;
  taskId?: string;
  since: string;
  url: string;
}

const MAX_CHARACTERS = { team: 80, message: 240 };

export function itemIdOf(teamId: string, key: string): string {
  return createHash('sha256')
    .update(JSON.stringify([teamId, key]))
    .digest('hex')
    .slice(0, 24);
}

export function alertOf(
  team: { id: string; title: string },
  item: AttentionItem & { memberId?: string },
  origin: string,
): Alert {
  const [taskId] = item.taskIds;
  const url = new URL(`/teams/${encodeURIComponent(team.id)}`, origin);
  if (taskId !== undefined) url.searchParams.set('task', taskId);
  else if (item.memberId !== undefined) url.searchParams.set('member', item.memberId);
  return {
    id: itemIdOf(team.id, item.key),
    kind: item.kind,
    teamId: team.id,
    team: harmless(describeTitle(team.title), MAX_CHARACTERS.team),
    message: harmless(item.message, MAX_CHARACTERS.message),
    taskId,
    since: new Date(item.since).toISOString(),
    url: url.href,
  };
}

const LOOKALIKES: Record<string, string> = { '@': '＠', '<': '‹', '>': '›', '`': '’', '](': '] (' };

/** One line that cannot mention anyone or disguise a link. JSON gets the same, since it is often relayed to a chat. */
function harmless(text: string, limit: number): string {
  const line = maskSecrets(text.replace(/\p{Cf}/gu, ''))
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[@<>`]|\]\(/g, (found) => LOOKALIKES[found] ?? '');
  const characters = [...line.trim()];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : characters.join('');
}
