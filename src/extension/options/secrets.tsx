import { useState } from 'react';
import { checkSecretName, checkSecretValue, secretOrigin } from '../../guardrails/credentials.ts';
import { secrets } from '../../hosts/chrome/settings.ts';
import { Button } from '../components/button.tsx';
import { Checkbox, TextField } from '../components/fields.tsx';
import { Form } from '../components/form.tsx';
import { Failure } from '../components/notice.tsx';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { entriesIn, Item, Items, without } from './parts.tsx';
import { useWords } from './words.ts';

const BLANK = { name: '', sites: '', value: '', anyField: false };

async function store({ name, sites, value, anyField }: typeof BLANK): Promise<void> {
  checkSecretName(name);
  const addresses = entriesIn(sites);
  const origins = (addresses.length > 0 ? addresses : [sites]).map(secretOrigin);
  checkSecretValue(value);
  await secrets.update((now) => ({
    secrets: { ...now.secrets, [name]: { value, origins, ...(anyField && { anyField }) } },
  }));
}

export function Secrets() {
  const words = useWords().secrets;
  const stored = useCell(secrets).secrets;
  const [typed, setTyped] = useState(BLANK);
  const { run, error } = useAction(() => store(typed).then(() => setTyped(BLANK)));
  const field = (key: 'name' | 'sites' | 'value') => ({
    ...words[key],
    isRequired: true,
    value: typed[key],
    onChange: (text: string) => setTyped({ ...typed, [key]: text }),
  });
  return (
    <>
      <Items none={words.none}>
        {Object.entries(stored).map(([name, { origins, anyField }]) => (
          <Item
            key={name}
            title={name}
            detail={[...origins, ...(anyField ? [words.anyField] : [])].join(' · ')}
            removal={words.remove(name)}
            onRemove={() => secrets.update((now) => ({ secrets: without(now.secrets, name) }))}
          />
        ))}
      </Items>
      <Form onSubmit={run}>
        <div className="pair">
          <TextField {...field('name')} placeholder="shop-password" />
          <TextField {...field('value')} type="password" />
        </div>
        <TextField {...field('sites')} placeholder="https://shop.example.com" />
        <Checkbox
          label={words.anyField}
          isSelected={typed.anyField}
          onChange={(anyField) => setTyped({ ...typed, anyField })}
        />
        <Failure error={error} />
        <div className="row">
          <Button type="submit">{Object.hasOwn(stored, typed.name) ? words.replace : words.add}</Button>
        </div>
      </Form>
    </>
  );
}
