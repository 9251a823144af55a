import clsx from 'clsx';
import { useId, useState, type ComponentProps, type ReactNode } from 'react';
import { formatNumber } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';

const CONTROL =
  'block w-full rounded-md border border-line-strong bg-surface px-2.5 py-1.5 placeholder:text-muted read-only:bg-sunken aria-invalid:border-bad aria-invalid:outline-bad';

type TextFieldProps = Omit<ComponentProps<'input'> & ComponentProps<'textarea'>, 'onChange' | 'ref'> & {
  label: string;
  hint?: string;
  /** What is wrong with the value. It stops the form, and is shown once someone has tried to submit that. */
  problem?: string;
  onChange: (text: string) => void;
};

const COUNTS_FROM = 0.8;

/** With `rows` it takes several lines. Text past `maxLength` is refused, for the browser would cut it unseen. */
export function TextField({
  label,
  hint,
  problem: given,
  maxLength = Infinity,
  onChange,
  ...props
}: TextFieldProps): ReactNode {
  const id = useId();
  const [submitted, setSubmitted] = useState(false);
  const { length } = String(props.value ?? '');
  const tooLong =
    length > maxLength
      ? t(
          '{count, plural, one {It is # character too long} other {It is # characters too long}}. Shorten it.',
          { count: length - maxLength },
        )
      : undefined;
  const problem = tooLong ?? given;
  const error = submitted ? problem : tooLong;
  const note = error ?? hint;
  const Control = props.rows === undefined ? 'input' : 'textarea';
  return (
    <div>
      <div className="mb-1 flex justify-between gap-3 text-xs">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {length >= maxLength * COUNTS_FROM && (
          <span className={clsx('tabular-nums', tooLong ? 'text-bad' : 'text-muted')}>
            {formatNumber(length)} / {formatNumber(maxLength)}
          </span>
        )}
      </div>
      <Control
        id={id}
        ref={(control: HTMLInputElement | HTMLTextAreaElement | null) =>
          control?.setCustomValidity(problem ?? '')
        }
        aria-invalid={error !== undefined}
        aria-describedby={note && `${id}-note`}
        onChange={({ target }) => onChange(target.value)}
        onInvalid={(event) => {
          // The browser's own bubble is in the browser's language, and fades.
          event.preventDefault();
          setSubmitted(true);
          event.currentTarget.form?.querySelector<HTMLElement>(':is(input, textarea):invalid')?.focus();
        }}
        className={CONTROL}
        {...props}
      />
      {note && (
        <p
          key={error && 'error'}
          id={`${id}-note`}
          role={error && 'alert'}
          className={clsx('mt-1 text-xs', error ? 'text-bad' : 'text-muted')}
        >
          {note}
        </p>
      )}
    </div>
  );
}

interface CheckboxProps {
  label: string;
  hint: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, hint, checked, onChange }: CheckboxProps): ReactNode {
  return (
    <label className="flex cursor-pointer items-start gap-2.5">
      <input
        type="checkbox"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
        className="mt-0.5 shrink-0 accent-accent-solid"
      />
      <span className="min-w-0 wrap-anywhere">
        {label} <span className="block text-xs text-muted">{hint}</span>
      </span>
    </label>
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: { value: string; label: string }[];
  onChange: (value: string) => void;
}

export function Select({ label, value, options, onChange }: SelectProps): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0">
      <label htmlFor={id} className="mb-1 block text-xs font-medium">
        {label}
      </label>
      <select
        id={id}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        className={clsx(CONTROL, 'bg-surface!')}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

type ChoiceProps = Pick<ComponentProps<'input'>, 'type' | 'name' | 'checked' | 'onChange' | 'children'>;

/** One row of a group of radio buttons, or of checkboxes. */
export function Choice({ children, ...input }: ChoiceProps): ReactNode {
  return (
    <label className="flex cursor-pointer items-center gap-2.5 px-3 py-1.5 hover:bg-hover has-checked:bg-accent-soft">
      <input type="radio" {...input} className="shrink-0 accent-accent-solid" />
      {children}
    </label>
  );
}
