import type { ReactNode } from 'react';
import type { Evidence } from '@/components/state/use-audit';
import { Hint } from '@/components/ui/hint';
import { Markdown } from '@/components/ui/markdown';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';
import { Byline } from './byline';

/** What the task's owner said of its own work. */
export function Account({ evidence: { task, holdings, members } }: { evidence: Evidence }): ReactNode {
  if (!task || holdings.length === 0) return null;
  const hint = (
    <Hint label={t('A claim')} showsLabel>
      {t(
        'These are the agent’s own words, and nothing has checked them. The checks and the files show what it did.',
      )}
    </Hint>
  );
  return (
    <Section title={t('The owner’s account')} aside={hint}>
      {task.statements.length === 0 && (
        <p className="text-xs text-muted">{t('It left no closing words and no report.')}</p>
      )}
      <div className="space-y-2">
        {task.statements.map(({ kind, actorId, text, time, source }) => (
          <blockquote key={`${source.log} ${source.seq}`} className="border-l-2 border-line-strong pl-2.5">
            <Markdown text={text} />
            <Byline
              time={time}
              sources={[source]}
              members={members}
              facts={[kind === 'report' ? t('Last report') : t('Closing words'), nameOf(members, actorId)]}
            />
          </blockquote>
        ))}
      </div>
    </Section>
  );
}
