import { useState } from 'react';
import { listChats } from '../../hosts/chrome/chats.ts';
import { shorten } from '../../text/text.ts';
import { Button } from '../components/button.tsx';
import { Checkbox, Select, TextField } from '../components/fields.tsx';
import { Form } from '../components/form.tsx';
import { Failure, Notice } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { useCommonWords } from '../components/words.ts';
import { route } from '../shell/route.ts';
import { useAction, useLoaded } from '../use-action.ts';
import { labelOf } from './entries.ts';
import { type PartProps, valuesFor } from './part.ts';
import { saveFromRun } from './saving.ts';
import { useWords } from './words.ts';

const MAX_CHATS = 20;

export function AttachLookup({ name, workflow, onBack }: PartProps) {
  const words = useWords();
  const common = useCommonWords();
  const chats = useLoaded(listChats);
  const options = (chats.result ?? [])
    .slice(0, MAX_CHATS)
    .map(({ id, runs }) => ({ id, name: shorten(runs.at(-1)?.task ?? id, 80) }));
  const [chosen, setChosen] = useState<string>();
  const [samples, setSamples] = useState(valuesFor(workflow, (sample) => sample));
  const [mayPost, setMayPost] = useState(false);
  const from = chosen ?? options[0]?.id;
  const params = Object.fromEntries(Object.entries(samples).filter(([, sample]) => sample));
  const { run, isPending, error } = useAction((from: string) =>
    saveFromRun({ name, from, params, lookup: true, mayPost: mayPost || undefined }),
  );
  return (
    <Screen title={words.lookup} onBack={onBack}>
      <Notice tone="info">{words.lookupHow}</Notice>
      <Failure error={chats.error} />
      {from ? (
        <Form onSubmit={() => run(from)}>
          <Select label={words.lookupRun} options={options} value={from} onChange={setChosen} />
          <h2>{words.lookupValues}</h2>
          {Object.entries(samples).map(([name, sample]) => (
            <TextField
              key={name}
              label={labelOf(name)}
              value={sample}
              onChange={(text) => setSamples({ ...samples, [name]: text })}
            />
          ))}
          <Checkbox {...words.mayPost} isSelected={mayPost} onChange={setMayPost} />
          <Failure error={error} />
          <Button type="submit" look="primary" isPending={isPending}>
            {common.save}
          </Button>
        </Form>
      ) : (
        <Button onPress={() => route.set({ tab: 'chat' })}>{words.toChat}</Button>
      )}
    </Screen>
  );
}
