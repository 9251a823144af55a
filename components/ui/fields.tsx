import clsx from 'clsx';
import { useId, useState, type ComponentProps, type ReactNode } from 'react';

const CONTROL =
  'block w-full rounded-md border border-line-strong bg-surface px-2.5 py-1.5 placeholder:text-muted read-only:bg-sunken aria-invalid:border-bad aria-invalid:outline-bad';

type TextFieldProps = Omit<ComponentProps<'input'> & ComponentProps<'textarea'>, 'onChange' | 'ref'> & {
  label: string;
  hint?: string;
  /** What is wrong with the value. It stops the form, and is shown once someone has tried to submit that. */
  problem?: string;
  onChange: (text: string) => void;
};

/** With `rows` it takes several lines. */
export function TextField({ label, hint, problem, onChange, ...props }: TextFieldProps): ReactNode {
  const id = useId();
  const [submitted, setSubmitted] = useState(false);
  const error = submitted ? problem : undefined;
  const note = error ?? hint;
  const Control = props.rows === undefined ? 'input' : 'textarea';
  return (
    <div>
      <label htmlFor={id} className="mb-1 block text-xs font-medium">
        {label}
      </label>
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
          key={error}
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

type ChoiceProps = Pick<ComponentProps<'input'>, 'name' | 'checked' | 'onChange' | 'children'>;

/** One row of a radio group. */
export function Choice({ children, ...input }: ChoiceProps): ReactNode {
  return (
    <label className="flex cursor-pointer items-center gap-2.5 px-3 py-1.5 hover:bg-hover has-checked:bg-accent-soft">
      <input type="radio" {...input} className="shrink-0 accent-accent-solid" />
      {children}
    </label>
  );
}
