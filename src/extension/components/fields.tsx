import { Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import './fields.css';

interface Labelled {
  label: string;
  hint?: ReactNode;
}

interface TextProps extends Labelled, Omit<Aria.TextFieldProps, 'className' | 'children'> {
  placeholder?: string;
  /** With it, the field takes several lines. */
  rows?: number;
  error?: string | undefined;
}

export function TextField({ label, hint, placeholder, rows, error, ...props }: TextProps) {
  return (
    <Aria.TextField
      autoComplete="off"
      spellCheck="false"
      {...props}
      {...(error && { isInvalid: true })}
      className="field"
    >
      <Aria.Label>{label}</Aria.Label>
      {rows ? (
        <Aria.TextArea className="input" rows={rows} placeholder={placeholder} />
      ) : (
        <Aria.Input className="input" placeholder={placeholder} />
      )}
      <Hint>{hint}</Hint>
      <Aria.FieldError className="field-error">{error}</Aria.FieldError>
    </Aria.TextField>
  );
}

interface SelectProps<Key> extends Labelled {
  options: { id: Key; name: string }[];
  value: Key | undefined;
  onChange(value: Key): void;
  placeholder?: string;
  isDisabled?: boolean;
}

export function Select<Key extends string>({ label, hint, options, value, onChange, ...props }: SelectProps<Key>) {
  return (
    <Aria.Select {...props} value={value ?? null} onChange={(key) => onChange(key as Key)} className="field">
      <Aria.Label>{label}</Aria.Label>
      <Aria.Button className="input select">
        <Aria.SelectValue className="clipped" />
        <ChevronDown />
      </Aria.Button>
      <Hint>{hint}</Hint>
      <Aria.Popover className="popover" offset={4}>
        <Aria.ListBox items={options}>
          {({ name }) => <Aria.ListBoxItem className="option">{name}</Aria.ListBoxItem>}
        </Aria.ListBox>
      </Aria.Popover>
    </Aria.Select>
  );
}

export function Checkbox({ label, hint, ...props }: Labelled & Omit<Aria.CheckboxProps, 'className' | 'children'>) {
  return (
    <Aria.Checkbox {...props} className="checkbox">
      <span className="box">
        <Check />
      </span>
      <span>
        {label}
        {hint && <span className="quiet">{hint}</span>}
      </span>
    </Aria.Checkbox>
  );
}

function Hint({ children }: { children: ReactNode }) {
  return (
    children && (
      <Aria.Text slot="description" className="quiet">
        {children}
      </Aria.Text>
    )
  );
}
