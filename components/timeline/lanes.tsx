/** One lane for each member: the tasks that it held, over a line that shows when it was at work. */
import clsx from 'clsx';
import { CornerDownRight } from 'lucide-react';
import { memo, type CSSProperties, type ReactNode } from 'react';
import { groupBy } from 'remeda';
import { ShortPath } from '@/components/ui/path';
import type { AuditMember, Holding, Revision } from '@/lib/audit/model';
import {
  reopeningsOf,
  rowsOf,
  stoppedWithin,
  type Axis,
  type Lane,
  type Span,
  type Timeline,
} from '@/lib/audit/timeline';
import { formatDuration } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';
import { HoldingBar, LOOKS, ReopenMark } from './marks';

const ROW_HEIGHT = 22;
const LANE_PADDING = 18;
/** A member can hold hundreds of tasks at once. Past this many rows they share the last. */
const MAX_ROWS = 6;
const MAX_INDENT = 4;
/** Narrower than this, a span would not show, and thousands of them would only slow the page. */
const VISIBLE_SHARE = 0.0005;

interface LanesProps {
  timeline: Timeline & { revisions: Revision[] };
  axis: Axis;
  members: AuditMember[];
}

export const Lanes = memo(function Lanes({ timeline, axis, members }: LanesProps): ReactNode {
  const across = (time: number): string => `${100 * axis.placeOf(time)}%`;
  const place = ({ from, to }: Span): CSSProperties => ({
    left: across(from),
    width: `${100 * (axis.placeOf(to) - axis.placeOf(from))}%`,
  });
  const visible = <T extends Span>(spans: T[]): T[] =>
    spans.filter(({ from, to }) => axis.placeOf(to) - axis.placeOf(from) > VISIBLE_SHARE);
  const { lanes, middleOf, footOf, height } = stack(timeline);
  const handovers = Object.values(groupBy(timeline.holdings, ({ taskId }) => taskId)).flatMap((held) =>
    held
      .slice(1)
      .flatMap((next, index) =>
        held[index]?.ownerId === next.ownerId ? [] : { previous: held[index] as Holding, next },
      ),
  );

  const reopenings = reopeningsOf(timeline.holdings, timeline.revisions);

  return (
    <div className="relative isolate">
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
            <LaneName members={members} memberId={memberId} />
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
            const [x2, y2] = [across(next.from), middleOf.get(next)];
            const reopenedAt = reopenings.find(({ undone }) => undone === previous)?.reopening.time;
            return (
              <g key={next.source.seq} data-handover={next.taskId}>
                <line
                  x1={across(reopenedAt ?? previous.to ?? next.from)}
                  y1={middleOf.get(previous)}
                  x2={x2}
                  y2={y2}
                  stroke="currentColor"
                />
                <circle cx={x2} cy={y2} r={2.5} fill="currentColor" />
              </g>
            );
          })}
          {reopenings.map(({ reopening, undone }) => (
            <line
              key={reopening.source.seq}
              x1={across(undone.to ?? reopening.time)}
              x2={across(reopening.time)}
              y1={middleOf.get(undone)}
              y2={footOf.get(undone.ownerId)}
              strokeDasharray="2 2"
              className="stroke-warn"
            />
          ))}
        </svg>
        {reopenings.map(({ reopening, undone }) => (
          <ReopenMark
            key={reopening.source.seq}
            reopening={reopening}
            style={{ left: across(reopening.time), top: footOf.get(undone.ownerId) }}
          />
        ))}
      </div>
    </div>
  );
});

/** As in the roster, a member that another teammate started is set in under it. */
function LaneName({ members, memberId }: { members: AuditMember[]; memberId: string }): ReactNode {
  const { depth = 0, parentId } = members.find(({ id }) => id === memberId) ?? {};
  const nested = depth > 1 && parentId !== undefined;
  return (
    <p
      style={{ '--indent': nested ? Math.min(depth - 2, MAX_INDENT) : 0 } as CSSProperties}
      className="flex w-(--names) shrink-0 items-start gap-0.5 pt-1.5 pr-2 pl-[calc(var(--indent)*0.25rem)] text-xs font-medium half:pl-[calc(var(--indent)*0.625rem)]"
    >
      {nested && (
        <CornerDownRight
          role="img"
          aria-label={t('under {parent}', { parent: nameOf(members, parentId) })}
          className="mt-0.5 size-3 shrink-0 text-muted"
        />
      )}
      <ShortPath path={nameOf(members, memberId)} />
    </p>
  );
}

interface Stack {
  lanes: { lane: Lane; rows: Holding[][]; height: number }[];
  /** How far down each holding's bar is, for the lines that join them. */
  middleOf: Map<Holding, number>;
  /** How far down the strip under each member's bars is, where a mark covers no label. */
  footOf: Map<string, number>;
  height: number;
}

function stack({ lanes, holdings }: Timeline): Stack {
  const stacked: Stack = { lanes: [], middleOf: new Map(), footOf: new Map(), height: 0 };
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
    stacked.footOf.set(lane.memberId, stacked.height - 10);
  }
  return stacked;
}
