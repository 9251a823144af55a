import { useEffect, useState, type ComponentType, type ReactNode } from 'react';

export type Lazy<Props> = ((props: Props) => ReactNode) & { preload: () => void };

/**
 * A component whose code is fetched when it is first shown, or preloaded. This does without Suspense, which keeps
 * a fallback on screen for 300 ms however soon the code arrives.
 */
export function lazily<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Fallback: ComponentType = () => null,
): Lazy<Props> {
  let loaded: { Component: ComponentType<Props> } | undefined;
  const fetchCode = async (): Promise<typeof loaded> => (loaded ??= { Component: await load() });

  function LazyComponent(props: Props): ReactNode {
    const [ready, setReady] = useState(loaded);
    useEffect(() => {
      // Thrown from an update, a failure reaches the error page.
      fetchCode().then(setReady, (error: unknown) =>
        setReady(() => {
          throw error;
        }),
      );
    }, []);
    return ready ? <ready.Component {...props} /> : <Fallback />;
  }
  // If this fails, showing the component tries again.
  return Object.assign(LazyComponent, { preload: () => void fetchCode().catch(() => undefined) });
}
