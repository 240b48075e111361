import { Bug, FileText, KeyRound, MessageSquare } from 'lucide-react';
import { useState } from 'react';
import { Cell } from '../../hosts/chrome/cell.ts';
import { config } from '../../hosts/chrome/settings.ts';
import { send } from '../chat/conversation.ts';
import { Button } from '../components/button.tsx';
import { TextField } from '../components/fields.tsx';
import { Form } from '../components/form.tsx';
import { Failure, Notice } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { RecordButton } from '../workflows/record.tsx';
import { chooseModel } from './connection.ts';
import { ModelForm } from './model-form.tsx';
import { useWords } from './words.ts';
import './onboarding.css';

/** Set from the choice to connect a model until the first task, since the model is stored by then. */
export const welcoming = new Cell<{ model?: string } | undefined>(undefined);

async function keep(model: string): Promise<void> {
  welcoming.set({});
  await chooseModel(model);
  welcoming.set({ model });
}

export function Onboarding() {
  const stage = useCell(welcoming);
  if (!stage) return <Welcome />;
  return stage.model ? <FirstTask model={stage.model} onBack={() => welcoming.set({})} /> : <Connect />;
}

function Welcome() {
  const words = useWords();
  return (
    <Screen title={words.welcome}>
      <p>{words.intro}</p>
      <Failure error={useCell(config.flaw)} />
      <section className="card stack">
        <h2>{words.showIt}</h2>
        <p>{words.showItText}</p>
        <RecordButton />
      </section>
      <section className="card stack">
        <h2>{words.tellIt}</h2>
        <p>{words.tellItText}</p>
        <Button icon={MessageSquare} onPress={() => welcoming.set({})}>
          {words.connect}
        </Button>
      </section>
    </Screen>
  );
}

function Connect() {
  const words = useWords();
  return (
    <Screen title={words.connect} onBack={() => welcoming.set(undefined)}>
      <ModelForm onConnected={keep} />
      <ul className="disclosures stack quiet">
        <li>
          <KeyRound />
          {words.keyStays}
        </li>
        <li>
          <FileText />
          {words.textGoes}
        </li>
        <li>
          <Bug />
          {words.barShows}
        </li>
      </ul>
    </Screen>
  );
}

function FirstTask({ model, onBack }: { model: string; onBack(): void }) {
  const words = useWords();
  const [typed, setTyped] = useState<string>();
  const task = typed ?? words.suggestion;
  const { run, error } = useAction(async (first: string) => {
    welcoming.set(undefined);
    if (first) await send(first);
  });
  return (
    <Screen title={words.firstTask} onBack={onBack}>
      <Notice tone="good">{words.works(model)}</Notice>
      <Form onSubmit={() => run(task.trim())}>
        <TextField label={words.task} hint={words.taskHint} rows={3} isRequired value={task} onChange={setTyped} />
        <Failure error={error} />
        <div className="row">
          <Button type="submit" look="primary">
            {words.start}
          </Button>
          <Button onPress={() => run('')}>{words.skip}</Button>
        </div>
      </Form>
      <p className="quiet">{words.barShows}</p>
    </Screen>
  );
}
