import { isDialogOpen } from '@/components/state/dialogs';
import { useKeys } from '@/components/ui/use-keys';

/** Keys of the Audit view, which do nothing while something is being typed. `keys` should be a constant. */
export function useReviewKeys(keys: readonly string[], onPress: (key: string) => void): void {
  useKeys(keys, (event) => {
    const target = event.target as HTMLElement;
    const typing = 'input:not([type="checkbox"]), textarea, select, [role="dialog"], [role="menu"]';
    if (isDialogOpen() || target.closest(typing)) return;
    const key = event.key.toLowerCase();
    // Elsewhere the arrows scroll the page.
    if (key.startsWith('arrow') && !target.closest('[data-queue]')) return;
    event.preventDefault();
    onPress(key);
  });
}
