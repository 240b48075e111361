import { KeyRound } from 'lucide-react';
import { useCallback, useState } from 'react';
import { MIN_SECRET_CHARS } from '../../guardrails/secrets.ts';
import { typedPasswords } from '../../hosts/chrome/workflows.ts';
import { Button } from '../components/button.tsx';
import { Select, TextField } from '../components/fields.tsx';
import { Form } from '../components/form.tsx';
import { Failure } from '../components/notice.tsx';
import { useAction, useLoaded } from '../use-action.ts';
import { keepPassword, type Lack, lacksOf } from './passwords.ts';
import { useRecordWords } from './record-words.ts';
import { saved, showSaved } from './saving.ts';

const isLongEnough = (password: string) => password.trim().length >= MIN_SECRET_CHARS;

/** Offers to keep each password that the workflow needs and that is not stored. */
export function PasswordOffers({ name }: { name: string }) {
  const { result: lacks = [], error } = useLoaded(useCallback(() => lacksOf(name), [name]));
  const readAgain = () => showSaved(name, saved.get().name === name ? saved.get() : {});
  return (
    <>
      <Failure error={error} />
      {lacks.map((lack) => (
        <Offer key={`${lack.name} ${lack.secret}`} lack={lack} onKept={readAgain} />
      ))}
    </>
  );
}

function Offer({ lack, onKept }: { lack: Lack; onKept(): void }) {
  const words = useRecordWords();
  const { secret, sites } = lack;
  const [typed] = useState(() =>
    typedPasswords
      .get()
      .find((each) => each.secret === secret && sites.includes(each.origin) && isLongEnough(each.value)),
  );
  const [origin, setOrigin] = useState(typed?.origin ?? (sites[0] as string));
  const [value, setValue] = useState(typed?.value ?? '');
  const { run, isPending, error } = useAction(() => keepPassword(lack, origin, value).then(onKept));
  const { host } = new URL(origin);
  return (
    <section className="card" aria-label={words.password}>
      <Form onSubmit={run}>
        <p>{typed ? words.typedPassword(host) : words.needsPassword(host)}</p>
        {!typed && sites.length > 1 && (
          <Select
            label={words.passwordSite}
            options={sites.map((id) => ({ id, name: id }))}
            value={origin}
            onChange={setOrigin}
          />
        )}
        {!typed && (
          <TextField
            label={words.password}
            type="password"
            value={value}
            onChange={setValue}
            validate={(text) => (isLongEnough(text) ? null : words.shortPassword(MIN_SECRET_CHARS))}
          />
        )}
        <p className="quiet">{words.passwordStays}</p>
        <Failure error={error} />
        <Button type="submit" icon={KeyRound} isPending={isPending}>
          {words.keepPassword}
        </Button>
      </Form>
    </section>
  );
}
