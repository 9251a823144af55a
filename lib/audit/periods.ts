/** Finds the periods that hold a moment, in time that does not grow with those that do not. */
import { sortBy, sortedLastIndex } from 'remeda';

interface Period {
  from: number;
  /** Missing while it lasts. */
  to?: number;
}

/** Both ends count. */
export function indexPeriods<T extends Period>(periods: readonly T[]): (time: number) => T[] {
  const starts: number[] = [];
  const lasting: T[][] = [];
  const lastsTo = (time: number) => (period: T) => time <= (period.to ?? Infinity);
  for (const period of sortBy(periods, ({ from }) => from)) {
    if (starts.at(-1) !== period.from) {
      lasting.push(lasting.at(-1)?.filter(lastsTo(period.from)) ?? []);
      starts.push(period.from);
    }
    lasting.at(-1)?.push(period);
  }
  return (time) => lasting[sortedLastIndex(starts, time) - 1]?.filter(lastsTo(time)) ?? [];
}
