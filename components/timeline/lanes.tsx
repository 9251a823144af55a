/** One lane for each member: the tasks that it held, over a line that shows when it was at work. */
import clsx from 'clsx';
import { memo, type CSSProperties, type ReactNode } from 'react';
import { groupBy } from 'remeda';
import { select } from '@/components/team/url-state';
import { ShortPath } from '@/components/ui/path';
import type { AuditMember, Holding } from '@/lib/audit/model';
import { rowsOf, stoppedWithin, type Axis, type Lane, type Span, type Timeline } from '@/lib/audit/timeline';
import { formatDuration, formatMoment } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';

const ROW_HEIGHT = 22;
const LANE_PADDING = 12;
/** A member can hold hundreds of tasks at once. Past this many rows they share the last. */
const MAX_ROWS = 6;
/** Narrower than this, a span would not show, and thousands of them would only slow the page. */
const VISIBLE_SHARE = 0.0005;

export const LOOKS = {
  completed: 'border-good bg-good-soft',
  held: 'border-accent bg-accent-soft',
  left: 'border-dashed border-muted bg-sunken',
  stopped: 'bg-[repeating-linear-gradient(135deg,var(--warn)_0_1px,transparent_1px_6px)] opacity-45',
  turn: 'h-[3px] bg-muted',
  agents: 'h-[3px] bg-[repeating-linear-gradient(90deg,var(--muted)_0_2px,var(--surface)_2px_5px)]',
  person: 'h-[7px] bg-warn',
};

interface LanesProps {
  timeline: Timeline;
  axis: Axis;
  members: AuditMember[];
}

export const Lanes = memo(function Lanes({ timeline, axis, members }: LanesProps): ReactNode {
  const place = ({ from, to }: Span): CSSProperties => ({
    left: `${100 * axis.placeOf(from)}%`,
    width: `${100 * (axis.placeOf(to) - axis.placeOf(from))}%`,
  });
  const visible = <T extends Span>(spans: T[]): T[] =>
    spans.filter(({ from, to }) => axis.placeOf(to) - axis.placeOf(from) > VISIBLE_SHARE);
  const { lanes, middleOf, height } = stack(timeline);
  const handovers = Object.values(groupBy(timeline.holdings, ({ taskId }) => taskId)).flatMap((held) =>
    held
      .slice(1)
      .flatMap((next, index) =>
        held[index]?.ownerId === next.ownerId ? [] : { previous: held[index] as Holding, next },
      ),
  );

  return (
    <div className="relative">
      {lanes.map(({ lane: { memberId, turns, waits }, rows, height: laneHeight }) => {
        const name = nameOf(members, memberId);
        return (
          <div
            key={memberId}
            role="group"
            aria-label={name}
            className="flex border-b"
            style={{ height: laneHeight }}
          >
            <p className="w-(--names) shrink-0 pt-1.5 pr-2 text-xs font-medium">
              <ShortPath path={name} />
            </p>
            <div className="relative flex-1">
              {!turns && (
                <p className="absolute right-0 bottom-0 text-[0.625rem] text-muted">{t('No log')}</p>
              )}
              {visible(turns ?? []).map((turn) => (
                <span
                  key={turn.from}
                  style={place(turn)}
                  className={clsx('absolute bottom-[3px]', LOOKS.turn)}
                />
              ))}
              {visible(waits).map((wait, index) => (
                <span
                  key={index}
                  style={place(wait)}
                  className={clsx(
                    'absolute',
                    wait.on === 'person' ? 'bottom-px' : 'bottom-[3px]',
                    LOOKS[wait.on],
                  )}
                />
              ))}
              {rows.flatMap((row, index) =>
                row.map((holding) => {
                  const span = { from: holding.from, to: holding.to ?? timeline.to };
                  const top = 3 + Math.min(index, MAX_ROWS - 1) * ROW_HEIGHT;
                  return (
                    <div key={holding.source.seq} className="contents">
                      <HoldingBar holding={holding} name={name} span={span} style={{ ...place(span), top }} />
                      {visible(turns ? stoppedWithin(span, turns) : []).map((stop) => (
                        <span
                          key={stop.from}
                          style={{ ...place(stop), top }}
                          className={clsx('pointer-events-none absolute h-5', LOOKS.stopped)}
                        />
                      ))}
                    </div>
                  );
                }),
              )}
            </div>
          </div>
        );
      })}
      <div className="pointer-events-none absolute inset-y-0 right-0 left-(--names)">
        {timeline.idle.map((gap) => (
          <span
            key={gap.from}
            style={place(gap)}
            className="absolute inset-y-0 flex items-center justify-center overflow-hidden border-x border-dashed border-line-strong bg-surface/85 text-[0.6875rem] whitespace-nowrap text-muted"
          >
            <span className="[writing-mode:vertical-rl]">
              {t('{duration} idle', { duration: formatDuration(gap.to - gap.from) })}
            </span>
          </span>
        ))}
        <svg aria-hidden width="100%" height={height} className="overflow-visible text-ink">
          {handovers.map(({ previous, next }) => {
            const [x2, y2] = [`${100 * axis.placeOf(next.from)}%`, middleOf.get(next)];
            return (
              <g key={next.source.seq} data-handover={next.taskId}>
                <line
                  x1={`${100 * axis.placeOf(previous.to ?? next.from)}%`}
                  y1={middleOf.get(previous)}
                  x2={x2}
                  y2={y2}
                  stroke="currentColor"
                />
                <circle cx={x2} cy={y2} r={2.5} fill="currentColor" />
              </g>
            );
          })}
        </svg>
      </div>
    </div>
  );
});

function HoldingBar({
  holding,
  name,
  span,
  style,
}: {
  holding: Holding;
  name: string;
  span: Span;
  style: CSSProperties;
}): ReactNode {
  const { taskId, to, endedBy } = holding;
  const look = to === undefined ? 'held' : endedBy === 'complete' ? 'completed' : 'left';
  const values = {
    task: taskId,
    name,
    from: formatMoment(span.from),
    duration: formatDuration(span.to - span.from),
  };
  const label = {
    held: t('{task}: held by {name} since {from}', values),
    completed: t('{task}: held by {name} from {from}, and completed after {duration}', values),
    left: t('{task}: held by {name} from {from}, and given up after {duration}', values),
  }[look];
  return (
    <button
      type="button"
      title={label}
      aria-label={label}
      onClick={() => select({ task: taskId })}
      style={style}
      className={clsx(
        '@container absolute h-5 min-w-1 overflow-hidden rounded border text-left text-[0.6875rem] leading-none whitespace-nowrap hover:brightness-95',
        LOOKS[look],
      )}
    >
      <span className="hidden px-1 @[2.75rem]:inline">{taskId}</span>
      <span className="hidden text-center @[0.875rem]:block @[2.75rem]:hidden">
        {taskId.replace('task-', '')}
      </span>
    </button>
  );
}

interface Stack {
  lanes: { lane: Lane; rows: Holding[][]; height: number }[];
  /** How far down each holding's bar is, for the lines that join them. */
  middleOf: Map<Holding, number>;
  height: number;
}

function stack({ lanes, holdings }: Timeline): Stack {
  const stacked: Stack = { lanes: [], middleOf: new Map(), height: 0 };
  const heldBy = groupBy(holdings, ({ ownerId }) => `/${ownerId}`);
  for (const lane of lanes) {
    const rows = rowsOf(heldBy[`/${lane.memberId}`] ?? []);
    rows.forEach((row, index) => {
      for (const holding of row)
        stacked.middleOf.set(holding, stacked.height + Math.min(index, MAX_ROWS - 1) * ROW_HEIGHT + 13);
    });
    const height = Math.min(Math.max(rows.length, 1), MAX_ROWS) * ROW_HEIGHT + LANE_PADDING;
    stacked.lanes.push({ lane, rows, height });
    stacked.height += height;
  }
  return stacked;
}
