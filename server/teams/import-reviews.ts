/** Takes what reviewers said in a bundle into this dashboard's own records. It touches no evidence. */
import type { Imported } from '@/lib/drop';
import type { Reviews } from '@/lib/team/verdicts';
import type { Bundle } from '@/server/logs/bundle-manifest';
import type { Verdicts } from '@/server/records/verdicts';

export function reviewsToImport({ reviews, openRequestIds }: Bundle): Reviews {
  return {
    verdicts: reviews.verdicts.map((verdict) => ({
      ...verdict,
      arrivedOpen: openRequestIds.includes(verdict.id) || undefined,
    })),
    waivers: reviews.waivers.filter(
      ({ id }) => !reviews.closures.some(({ kind, closes }) => kind === 'dismissed' && closes === id),
    ),
    // Whoever opens a bundle is the Lead of their own dashboard, and may not dismiss a request here.
    closures: reviews.closures.filter(({ kind }) => kind === 'withdrawn'),
  };
}

export async function importReviews(bundle: Bundle, store: Verdicts): Promise<Imported> {
  const { teamId, title } = bundle;
  const { verdicts, waivers, closures } = await store.takeIn(teamId, reviewsToImport(bundle));
  const comments = verdicts.flatMap((verdict) => verdict.comments ?? []);
  const counts = {
    verdicts: verdicts.length,
    comments: comments.length,
    waivers: waivers.length,
    withdrawals: closures.length,
  };
  return { teamId, title, counts };
}
