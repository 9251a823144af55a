/** Gives the focus back if it has fallen to the page. A live update may have replaced the element that had it. */
export function restoreFocus(previous: Element | null): void {
  if (document.activeElement !== document.body || previous === document.body) return;
  if (previous instanceof HTMLElement) previous.focus();
  const taskId = previous?.closest<HTMLElement>('[data-task]')?.dataset.task ?? '';
  const standIns = ['[role="dialog"]', `[data-task="${CSS.escape(taskId)}"] button`, '[role="tabpanel"]'];
  for (const selector of standIns) {
    if (document.activeElement === document.body)
      document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
  }
}
