/** One line of `doctor`'s report. A warning is something to know, and a failure something to mend. */
export type Check = { topic: Topic; message: string } & (
  { status: 'ok' | 'skipped' } | { status: 'warning' | 'failed'; fix: string }
);

export type Topic = 'home' | 'data' | 'logs' | 'bridge' | 'dsh' | 'teams' | 'record' | 'alerts' | 'port';

interface Verdicts {
  ok: (message: string) => Check;
  skipped: (message: string) => Check;
  warning: (message: string, fix: string) => Check;
  failed: (message: string, fix: string) => Check;
}

export function about(topic: Topic): Verdicts {
  return {
    ok: (message) => ({ topic, status: 'ok', message }),
    skipped: (message) => ({ topic, status: 'skipped', message }),
    warning: (message, fix) => ({ topic, status: 'warning', message, fix }),
    failed: (message, fix) => ({ topic, status: 'failed', message, fix }),
  };
}
