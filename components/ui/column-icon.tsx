import clsx from 'clsx';
import { Circle, CircleCheck, CircleDashed, Contrast } from 'lucide-react';
import type { ReactNode } from 'react';
import { columnTitle, type Column } from '@/lib/team/columns';

const ICONS = {
  blocked: { Icon: CircleDashed, colour: 'text-muted' },
  ready: { Icon: Circle, colour: 'text-ink' },
  in_progress: { Icon: Contrast, colour: 'text-accent [&>path]:fill-current' },
  completed: { Icon: CircleCheck, colour: 'text-good' },
};

/** A task's state as a shape, so that colour never carries it alone. Leave `labelled` off beside the word. */
export function ColumnIcon({ column, labelled = false }: { column: Column; labelled?: boolean }): ReactNode {
  const { Icon, colour } = ICONS[column];
  const label = labelled ? { role: 'img', 'aria-label': columnTitle(column) } : { 'aria-hidden': true };
  return <Icon {...label} className={clsx('size-[1.05em] shrink-0', colour)} />;
}
