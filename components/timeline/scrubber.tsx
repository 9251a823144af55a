/** Picks the moment to replay: by dragging along the axis, or by stepping from one change to the next. */
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { useUrlActions } from '@/components/state/url-state';
import { Button } from '@/components/ui/button';
import type { Revision } from '@/lib/audit/model';
import type { Axis } from '@/lib/audit/timeline';
import { formatMoment, formatTimeOfDay } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';

const STEPS = 1000;
const TICKS = [0, 0.25, 0.5, 0.75, 1];

interface ScrubberProps {
  axis: Axis;
  revisions: Revision[];
  /** Missing for the present. */
  time?: number;
}

export function Scrubber({ axis, revisions, time }: ScrubberProps): ReactNode {
  const { setParams } = useUrlActions();
  const [dragged, setDragged] = useState<number>();
  const replayAt = (at: number | undefined): void => setParams({ at: at ?? null });
  const place = dragged ?? (time === undefined ? 1 : axis.placeOf(time));
  const earlier = revisions.findLast((revision) => revision.time < (time ?? Infinity))?.time;
  const later = revisions.find((revision) => revision.time > (time ?? Infinity))?.time;

  function step(event: KeyboardEvent): void {
    const back = event.key === 'ArrowLeft' || event.key === 'ArrowDown';
    if (!back && event.key !== 'ArrowRight' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    replayAt(back ? (earlier ?? time) : later);
  }
  const release = (): void => setDragged(undefined);

  return (
    <>
      <div className="pointer-events-none absolute top-0 right-0 bottom-9 left-(--names)">
        {place < 1 && (
          <span
            style={{ left: `${100 * place}%` }}
            className="absolute inset-y-0 right-0 border-l-2 border-accent bg-surface/55"
          />
        )}
      </div>
      <div className="flex h-12 items-start pt-1.5">
        <div className="flex w-(--names) shrink-0">
          <Button
            variant="quiet"
            aria-label={t('Previous change')}
            disabled={earlier === undefined}
            onClick={() => replayAt(earlier)}
            className="px-1.5!"
          >
            <ChevronLeft aria-hidden className="size-4" />
          </Button>
          <Button
            variant="quiet"
            aria-label={t('Next change')}
            disabled={time === undefined}
            onClick={() => replayAt(later)}
            className="px-1.5!"
          >
            <ChevronRight aria-hidden className="size-4" />
          </Button>
        </div>
        <div className="min-w-0 flex-1">
          <input
            type="range"
            aria-label={t('Replay position')}
            aria-valuetext={time === undefined ? t('Now') : formatMoment(time)}
            max={STEPS}
            value={Math.round(place * STEPS)}
            onChange={({ target }) => {
              const next = target.valueAsNumber / STEPS;
              setDragged(next);
              replayAt(next < 1 ? axis.timeAt(next) : undefined);
            }}
            onKeyDown={step}
            onKeyUp={release}
            onPointerUp={release}
            onBlur={release}
            className="scrubber relative -mx-2 block h-6 w-[calc(100%+1rem)]"
          />
          <div className="flex justify-between text-[0.6875rem] text-muted tabular-nums max-half:*:even:hidden">
            {TICKS.map((tick) => (
              <span key={tick} title={formatMoment(axis.timeAt(tick))}>
                {formatTimeOfDay(axis.timeAt(tick))}
              </span>
            ))}
          </div>
        </div>
      </div>
    </>
  );
}
