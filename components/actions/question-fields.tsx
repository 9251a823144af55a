import type { ReactNode } from 'react';
import { Choice, TextField } from '@/components/ui/fields';
import { Markdown } from '@/components/ui/markdown';
import { t } from '@/lib/i18n/translate';
import type { Question } from '@/lib/session/events';
import { MAX_MESSAGE_LENGTH } from '@/lib/team/actions';

export interface Answer {
  selected: string[];
  /** It is kept while an option is chosen, in case the choice is taken back. */
  custom: string;
  isOther?: boolean;
}

export const NO_ANSWER: Answer = { selected: [], custom: '' };

/** dsh takes one's own words in place of a single choice, so that words beside an approved plan would reject it. */
function takesWords({ options = [], multiSelect }: Question, { isOther }: Answer): boolean {
  return options.length === 0 || multiSelect === true || isOther === true;
}

export function answerTo(
  question: Question,
  answer: Answer,
): { id: string; selected: string[]; custom?: string } {
  const hasWords = takesWords(question, answer) && answer.custom.trim() !== '';
  return { id: question.id, selected: answer.selected, custom: hasWords ? answer.custom : undefined };
}

interface QuestionProps {
  question: Question;
  answer: Answer;
  onChange: (answer: Answer) => void;
}

export function QuestionFields({ question, answer, onChange }: QuestionProps): ReactNode {
  const { options = [], multiSelect, detail } = question;
  const name = `question ${question.id}`;
  function choose(label: string, isChosen: boolean): void {
    const others = multiSelect ? answer.selected.filter((chosen) => chosen !== label) : [];
    onChange({ custom: answer.custom, selected: isChosen ? [...others, label] : others });
  }
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium whitespace-pre-wrap">{question.question}</legend>
      {detail && <Markdown text={detail} />}
      {options.length > 0 && (
        <div className="divide-y overflow-hidden rounded-lg border">
          {options.map(({ label, description }) => (
            <Choice
              key={label}
              type={multiSelect ? 'checkbox' : 'radio'}
              name={name}
              checked={answer.selected.includes(label)}
              onChange={({ target }) => choose(label, target.checked)}
            >
              <span className="min-w-0 wrap-anywhere">
                {label} <span className="block text-xs text-muted">{description}</span>
              </span>
            </Choice>
          ))}
          {!multiSelect && (
            <Choice
              name={name}
              checked={answer.isOther === true}
              onChange={() => onChange({ ...answer, selected: [], isOther: true })}
            >
              {t('Something else')}
            </Choice>
          )}
        </div>
      )}
      {takesWords(question, answer) && (
        <TextField
          label={t('In your own words')}
          rows={2}
          value={answer.custom}
          maxLength={MAX_MESSAGE_LENGTH}
          onChange={(custom) => onChange({ ...answer, custom })}
        />
      )}
    </fieldset>
  );
}
