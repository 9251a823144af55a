import { useId, type ComponentProps, type ReactNode } from 'react';

const CONTROL =
  'block w-full rounded-md border border-line-strong bg-surface px-2.5 py-1.5 placeholder:text-muted';

type TextFieldProps = Omit<ComponentProps<'input'> & ComponentProps<'textarea'>, 'onChange' | 'ref'> & {
  label: string;
  hint?: string;
  onChange: (text: string) => void;
};

/** With `rows` it takes several lines. */
export function TextField({ label, hint, onChange, ...props }: TextFieldProps): ReactNode {
  const id = useId();
  const Control = props.rows === undefined ? 'input' : 'textarea';
  return (
    <div>
      <label htmlFor={id} className="mb-1 block text-xs font-medium">
        {label}
      </label>
      <Control
        id={id}
        aria-describedby={hint && `${id}-hint`}
        onChange={({ target }) => onChange(target.value)}
        className={CONTROL}
        {...props}
      />
      {hint && (
        <p id={`${id}-hint`} className="mt-1 text-xs text-muted">
          {hint}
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
