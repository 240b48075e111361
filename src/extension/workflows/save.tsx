import { useCallback, useState } from 'react';
import { recordedInChat } from '../../hosts/chrome/workflows.ts';
import { shorten } from '../../text/text.ts';
import { type Typed, typedIn } from '../../workflows/learning/recorded.ts';
import { Button } from '../components/button.tsx';
import { Checkbox } from '../components/fields.tsx';
import { Form } from '../components/form.tsx';
import { Busy, Failure } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { useCommonWords } from '../components/words.ts';
import { route } from '../shell/route.ts';
import { useAction, useLoaded } from '../use-action.ts';
import { ParameterName, useIsTaken, WorkflowName } from './names.tsx';
import { saveFromRun } from './saving.ts';
import { useWords } from './words.ts';

/** Makes a workflow of a chat's last task. */
export function Save({ chat }: { chat: string }) {
  const words = useWords();
  const { result, error, isPending } = useLoaded(useCallback(() => recordedInChat(chat).then(typedIn), [chat]));
  return (
    <Screen title={words.saveTitle} onBack={() => route.set({ tab: 'chat' })}>
      {isPending && <Busy />}
      <Failure error={error} />
      {result && <SaveForm chat={chat} typed={result} />}
    </Screen>
  );
}

function SaveForm({ chat, typed }: { chat: string; typed: Typed[] }) {
  const words = useWords();
  const common = useCommonWords();
  const [name, setName] = useState('');
  const [offers, setOffers] = useState(typed.map((each) => ({ ...each, isTicked: true })));
  const replace = useIsTaken(name);
  const ticked = offers.filter(({ isTicked }) => isTicked);
  const params = Object.fromEntries(ticked.map(({ name, value }) => [name, value]));
  const { run, isPending, error } = useAction(() => saveFromRun({ name, from: chat, params, replace }));
  return (
    <Form onSubmit={run}>
      <WorkflowName value={name} onChange={setName} isTaken={replace} />
      <div className="stack tight">
        <h2>{words.parameters}</h2>
        <p className="quiet">{offers.length > 0 ? words.tickText : words.nothingTyped}</p>
      </div>
      {offers.map((offer, at) => (
        <div key={`${offer.field} ${offer.value}`} className="card stack offer">
          <Checkbox
            label={shorten(offer.value, 120)}
            hint={offer.field}
            isSelected={offer.isTicked}
            onChange={(isTicked) => setOffers(offers.with(at, { ...offer, isTicked }))}
          />
          {offer.isTicked && (
            <ParameterName
              label={words.parameterName}
              all={ticked.map(({ name }) => name)}
              value={offer.name}
              onChange={(name) => setOffers(offers.with(at, { ...offer, name }))}
            />
          )}
        </div>
      ))}
      <Failure error={error} />
      <Button type="submit" look="primary" isPending={isPending}>
        {replace ? words.replace : common.save}
      </Button>
    </Form>
  );
}
