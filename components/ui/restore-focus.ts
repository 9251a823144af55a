/** Keeps the focus from falling to the page's body, where the keyboard would have to start again from the top. */

/** A tab is left out, because the focus alone would switch to it. */
const FOCUSABLE = ':is(button, a[href], input, textarea, select):not(:disabled, [role="tab"])';

/** Gives the focus back if it has fallen. A live update may have replaced the element that had it. */
export function restoreFocus(previous: Element | null, around: Element[] = []): void {
  if (document.activeElement !== document.body || previous === document.body) return;
  const taskId = previous?.closest<HTMLElement>('[data-task]')?.dataset.task ?? '';
  const nearest = around.find(
    (parent) => parent.isConnected && (parent.role === 'tabpanel' || parent.querySelector(FOCUSABLE)),
  );
  const dialog = [...document.querySelectorAll('[role="dialog"]')].at(-1);
  const standIns = [
    previous,
    dialog,
    document.querySelector(`[data-task="${CSS.escape(taskId)}"] button`),
    // Another task must not get it, or a key would act on that one.
    taskId === '' && nearest?.querySelector(FOCUSABLE),
    document.querySelector('[role="tabpanel"]'),
    document.querySelector(`main ${FOCUSABLE}`),
  ];
  for (const element of standIns)
    if (document.activeElement === document.body && element instanceof HTMLElement)
      element.focus({ preventScroll: element !== previous });
}

/** Restores the focus whenever the element that has it is removed or disabled. Returns the function that stops. */
export function guardFocus(): () => void {
  let last: { element: Element; around: Element[] } | undefined;
  const stopped = new AbortController();
  const isLost = (element: Element): boolean => !element.isConnected || element.matches(':disabled');
  addEventListener(
    'focusin',
    (event) => {
      const [element, ...around] = event.composedPath().filter((node) => node instanceof Element);
      last = element && { element, around };
    },
    { signal: stopped.signal },
  );
  // A click on nothing takes the focus away on purpose.
  addEventListener('pointerdown', () => (last = undefined), { signal: stopped.signal, capture: true });
  const observer = new MutationObserver(() => {
    if (!last || !isLost(last.element)) return;
    const { element, around } = last;
    last = undefined;
    // A dialog or a menu that has closed gives the focus back by itself.
    if ([element, ...around].some((one) => !one.isConnected && one.matches('[role="dialog"], [role="menu"]')))
      return;
    if (element instanceof HTMLElement) element.blur();
    // A task that moves from the graph's grid into the graph is drawn there a render later.
    requestAnimationFrame(() => restoreFocus(element, around));
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
  return () => {
    stopped.abort();
    observer.disconnect();
  };
}
