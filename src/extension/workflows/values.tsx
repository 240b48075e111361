import type { GivenValue } from '../../hosts/chrome/trials.ts';
import type { Parameter } from '../../workflows/rows.ts';
import { itemsOf, readValue } from '../../workflows/values.ts';
import { Checkbox, TextField } from '../components/fields.tsx';
import { Fields } from '../components/outcome.tsx';
import { type Flaw, labelOf } from './entries.ts';
import { useRunWords } from './run-words.ts';
import { useWords } from './words.ts';

/** Gives a parameter's value as a person would write it. */
export function useShowValue(): (type: Parameter['type'], text: string, separator?: string) => string {
  const words = useWords();
  return (type, text, separator = words.separator) => {
    const value = readValue(type, text);
    if (value === undefined) return text;
    if (type === 'boolean') return value === 'yes' ? words.yes : words.no;
    if (type === 'list') return itemsOf(value).join(separator);
    return type === 'datetime' ? value.replace('T', ' ') : value;
  };
}

export function GivenValues({ values }: { values: GivenValue[] }) {
  const show = useShowValue();
  if (values.length === 0) return null;
  return <Fields fields={values.map(({ name, type, value }) => ({ name: labelOf(name), value: show(type, value) }))} />;
}

interface Props {
  name: string;
  parameter: Parameter;
  entry: string;
  onChange(entry: string): void;
  flaw: Flaw | undefined;
  isLeftEmpty: boolean;
  onLeaveEmpty(isLeftEmpty: boolean): void;
  isReadOnly: boolean;
}

export function ValueField({ name, parameter: { type, sample }, entry, onChange, flaw, ...props }: Props) {
  const words = useRunWords();
  const show = useShowValue();
  const { isLeftEmpty, onLeaveEmpty, isReadOnly } = props;
  const label = labelOf(name);
  if (type === 'boolean') {
    return (
      <Checkbox
        label={label}
        isReadOnly={isReadOnly}
        isSelected={entry === 'yes'}
        onChange={(isYes) => onChange(isYes ? 'yes' : 'no')}
      />
    );
  }
  const complaints = {
    needed: words.needed,
    empty: isLeftEmpty ? undefined : words.empty,
    malformed: words.writtenAs[type],
  };
  const example = sample && show(type, sample, '\n');
  return (
    <div className="stack tight given-value">
      <TextField
        label={label}
        type={type === 'date' ? 'date' : 'text'}
        rows={type === 'list' || example?.includes('\n') ? 3 : undefined}
        hint={type === 'list' && words.oneToALine}
        placeholder={example && words.forExample(example)}
        isReadOnly={isReadOnly}
        value={entry}
        onChange={onChange}
        validationBehavior="aria"
        error={flaw && complaints[flaw]}
      />
      {flaw === 'empty' && (
        <Checkbox label={words.leaveEmpty} isReadOnly={isReadOnly} isSelected={isLeftEmpty} onChange={onLeaveEmpty} />
      )}
    </div>
  );
}
