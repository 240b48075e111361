import type { TableOptions } from '../../batches/plan.ts';
import { CODE_PAGES } from '../../batches/table/code-pages.ts';
import { DATE_ORDERS, DECIMAL_MARKS } from '../../batches/table/wanted.ts';
import { Checkbox, Select } from '../components/fields.tsx';
import type { Preview } from './draft.ts';
import { useTableWords } from './table-words.ts';
import { useWords } from './words.ts';

interface Props extends Preview {
  onChange(part: TableOptions): void;
  onColumn(parameter: string, header: string): void;
}

/** How the file is to be read. What the reader has settled by itself is shown as chosen. */
export function Choices({
  workflow: { parameters },
  outline,
  earlier,
  terms: { reading },
  areRemembered,
  onChange,
  onColumn,
}: Props) {
  const words = useWords();
  const { controls } = words;
  const { conventions } = useTableWords();
  const nameOf = (convention: string) => conventions[convention] ?? convention;
  const headers = [...new Set(outline.header.filter(Boolean))];
  const has = (type: string) => Object.values(parameters).some((parameter) => parameter.type === type);
  return (
    <>
      {(outline.sheets.length > 1 || reading.sheet !== undefined) && (
        <Choice
          label={controls.sheet}
          none={words.automatic}
          values={outline.sheets}
          value={reading.sheet}
          onChange={(sheet) => onChange({ sheet, columns: {}, key: undefined })}
        />
      )}
      {(outline.hasCodePage || reading.encoding !== undefined) && (
        <Choice<string>
          label={controls.encoding}
          none={words.automatic}
          values={Object.values(CODE_PAGES)}
          nameOf={nameOf}
          value={reading.encoding}
          onChange={(encoding) => onChange({ encoding, columns: {}, key: undefined })}
        />
      )}
      {outline.hasHiddenRows && (
        <Checkbox
          label={controls['hidden-rows']}
          isSelected={reading.hiddenRows ?? false}
          onChange={(hiddenRows) => onChange({ hiddenRows })}
        />
      )}
      {headers.length > 0 && (
        <>
          {Object.keys(parameters).length > 0 && <h2>{controls.column}</h2>}
          {areRemembered && <p className="quiet">{words.remembered}</p>}
          <div className="mapping">
            {Object.keys(parameters).map((name) => (
              <Select
                key={name}
                label={name}
                placeholder={words.chooseColumn}
                options={headers.map((header) => ({ id: header, name: header }))}
                value={outline.columns[name]}
                onChange={(header) => onColumn(name, header)}
              />
            ))}
          </div>
          {(has('date') || has('datetime')) && (
            <Choice<(typeof DATE_ORDERS)[number]>
              label={controls.dates}
              none={words.automatic}
              values={DATE_ORDERS}
              nameOf={nameOf}
              value={reading.dates}
              onChange={(dates) => onChange({ dates })}
            />
          )}
          {has('number') && (
            <Choice<(typeof DECIMAL_MARKS)[number]>
              label={controls.decimal}
              none={words.automatic}
              values={DECIMAL_MARKS}
              nameOf={nameOf}
              value={reading.decimal}
              onChange={(decimal) => onChange({ decimal })}
            />
          )}
          <Choice
            label={controls.key}
            hint={earlier ? words.keyFixed : words.keyHint}
            none={words.noKey}
            values={headers}
            value={(earlier?.identity ?? reading).key}
            isDisabled={earlier !== undefined}
            onChange={(key) => onChange({ key })}
          />
        </>
      )}
    </>
  );
}

interface ChoiceProps<Value> {
  label: string;
  hint?: string;
  /** The name of choosing nothing. */
  none: string;
  values: readonly Value[];
  nameOf?(value: Value): string;
  value: Value | undefined;
  isDisabled?: boolean;
  onChange(value: Value | undefined): void;
}

function Choice<Value extends string>({
  none,
  values,
  nameOf = String,
  value,
  onChange,
  ...props
}: ChoiceProps<Value>) {
  // What was chosen for another file stays in sight, so that it can be taken back.
  const all = [...new Set([undefined, ...values, value])];
  const options = all.map((each, at) => ({ id: String(at), name: each === undefined ? none : nameOf(each) }));
  return (
    <Select
      {...props}
      options={options}
      value={String(all.indexOf(value))}
      onChange={(id) => onChange(all[Number(id)])}
    />
  );
}
