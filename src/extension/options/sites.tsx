import { useState } from 'react';
import { addressSchema, type Config, siteSchema } from '../../guardrails/settings.ts';
import { config } from '../../hosts/chrome/settings.ts';
import { Button } from '../components/button.tsx';
import { Checkbox, TextField } from '../components/fields.tsx';
import { Form } from '../components/form.tsx';
import { Failure, Notice } from '../components/notice.tsx';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { entriesIn } from './parts.tsx';
import { useWords } from './words.ts';

const LISTS = ['allowedSites', 'blockedSites'] as const;

const change = (part: Partial<Config>) => config.update((now) => ({ ...now, ...part }));

export function Sites() {
  const words = useWords().sites;
  const stored = useCell(config);
  const [typed, setTyped] = useState<Partial<Record<(typeof LISTS)[number] | 'readsByPost', string>>>({});
  const strictness = useAction(change);
  const saving = useAction(async () => {
    await change(Object.fromEntries(Object.entries(typed).map(([list, text]) => [list, entriesIn(text)])));
    setTyped({});
    return true;
  });
  const check = (text: string) => {
    const bad = entriesIn(text).find((site) => !siteSchema.safeParse(site).success);
    return bad && words.notASite(bad);
  };
  const checkAddresses = (text: string) => {
    const bad = entriesIn(text).find((address) => !addressSchema.safeParse(address).success);
    return bad && words.notAnAddress(bad);
  };
  return (
    <>
      <Form onSubmit={saving.run}>
        <div className="pair">
          {LISTS.map((list) => (
            <TextField
              key={list}
              {...words[list]}
              rows={4}
              validate={check}
              value={typed[list] ?? stored[list].join('\n')}
              onChange={(text) => setTyped({ ...typed, [list]: text })}
            />
          ))}
        </div>
        {stored.readOnly && (
          <TextField
            {...words.readsByPost}
            rows={2}
            validate={checkAddresses}
            value={typed.readsByPost ?? stored.readsByPost.join('\n')}
            onChange={(readsByPost) => setTyped({ ...typed, readsByPost })}
          />
        )}
        <div className="row">
          <Button type="submit">{words.save}</Button>
        </div>
        {saving.result && Object.keys(typed).length === 0 && <Notice tone="good">{words.saved}</Notice>}
      </Form>
      <Checkbox {...words.strict} isSelected={stored.strict} onChange={(strict) => strictness.run({ strict })} />
      <Checkbox
        {...words.readOnly}
        isSelected={stored.readOnly}
        onChange={(readOnly) => strictness.run({ readOnly })}
      />
      <Failure error={saving.error ?? strictness.error} />
    </>
  );
}
