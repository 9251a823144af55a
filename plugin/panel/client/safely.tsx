/** An error that reaches dsh Web can stop all of it. */
import { Component, type ComponentType, type ReactNode } from 'react';
import type { SlotProps } from './dsh-web';

export function report(error: unknown): void {
  console.warn('dsh-team-dashboard panel:', error);
}

export function safely<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    report(error);
    return undefined;
  }
}

class Boundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children;
  }
}

/** A view that throws shows nothing, and starts afresh for the next session. */
export function contained<Props>(
  View: ComponentType<SlotProps & Props>,
  props: Props,
): ComponentType<SlotProps> {
  return ({ sessionId }) => (
    <Boundary key={sessionId}>
      <View {...props} sessionId={sessionId} />
    </Boundary>
  );
}
