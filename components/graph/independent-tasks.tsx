import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { chunk } from 'remeda';
import { Section } from '@/components/ui/section';
import { VirtualList } from '@/components/ui/virtual-list';
import { t } from '@/lib/i18n/translate';
import { NODE_SIZE } from './geometry';
import { TaskNode } from './task-node';

const GAP = 6;

/** The tasks that are in no dependency, in rows that fill the width. */
export function IndependentTasks({ ids }: { ids: string[] }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [columns, setColumns] = useState<number>();
  useLayoutEffect(() => {
    const measure = (): void =>
      setColumns(Math.max(1, Math.floor(((box.current?.clientWidth ?? 0) + GAP) / (NODE_SIZE.width + GAP))));
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);
  return (
    <Section title={t('With no dependencies')}>
      <div ref={box}>
        <VirtualList<string[]>
          items={columns ? chunk(ids, columns) : []}
          keyOf={([first = '']) => first}
          estimatedHeight={NODE_SIZE.height + GAP}
        >
          {(row) => (
            <div
              className="grid"
              style={{
                gap: GAP,
                paddingBottom: GAP,
                gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
              }}
            >
              {row.map((id) => (
                <TaskNode key={id} id={id} linked={false} />
              ))}
            </div>
          )}
        </VirtualList>
      </div>
    </Section>
  );
}
