import { Check, CircleDot } from 'lucide-react';
import { useState } from 'react';
import { workflows } from '../../hosts/chrome/workflows.ts';
import { unusedName } from '../../workflows/workflow.ts';
import { Button } from '../components/button.tsx';
import { Confirm } from '../components/dialog.tsx';
import { Form } from '../components/form.tsx';
import { Busy, Failure, Notice } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { route } from '../shell/route.ts';
import { useAction, useLoaded } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { WorkflowName } from './names.tsx';
import { useRecordWords } from './record-words.ts';
import { endRecording, type LiveRecording, record, recordingError } from './recording.ts';

export function RecordButton() {
  const words = useRecordWords();
  return (
    <Button icon={CircleDot} look="primary" onPress={() => route.set({ tab: 'workflows', record: true })}>
      {words.title}
    </Button>
  );
}

export function StartRecording() {
  const words = useRecordWords();
  const { result: names } = useLoaded(workflows.names);
  const [typed, setTyped] = useState<string>();
  const name = typed ?? unusedName(words.usualName, names ?? []);
  const isTaken = names?.includes(name) ?? false;
  const { run, isPending } = useAction(() => record(name, isTaken));
  const leave = () => {
    recordingError.set(undefined);
    route.set({ tab: 'workflows' });
  };
  return (
    <Screen title={words.title} onBack={leave}>
      <Failure error={useCell(recordingError)} />
      <ol className="steps">
        {words.how.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ol>
      <Form onSubmit={() => isPending || run()}>
        <WorkflowName value={name} onChange={setTyped} isTaken={isTaken} />
        <Button type="submit" icon={CircleDot} look="primary" isPending={isPending}>
          {words.start}
        </Button>
      </Form>
      <p className="quiet">{words.isReal}</p>
      <p className="quiet">{words.barShows}</p>
    </Screen>
  );
}

export function Recording({ name, site, isEnding }: LiveRecording) {
  const words = useRecordWords();
  const [isDoomed, setIsDoomed] = useState(false);
  const footer = !isEnding && (
    <div className="side-by-side">
      <Button onPress={() => setIsDoomed(true)}>{words.discard}</Button>
      <Button icon={Check} look="primary" onPress={() => endRecording()}>
        {words.finish}
      </Button>
    </div>
  );
  return (
    <Screen title={name} footer={footer}>
      {isEnding ? (
        <Busy>{words.ending}</Busy>
      ) : (
        <>
          <Notice tone="info">
            <h2>{words.recordingOn(site)}</h2>
            <p>{words.doItNow}</p>
          </Notice>
          <ul className="steps">
            {words.tips.map((tip) => (
              <li key={tip}>{tip}</li>
            ))}
          </ul>
        </>
      )}
      {isDoomed && (
        <Confirm
          title={words.discardTitle}
          confirmLabel={words.discardIt}
          onConfirm={async () => endRecording({ discard: true })}
          onClose={() => setIsDoomed(false)}
        >
          {words.discardText}
        </Confirm>
      )}
    </Screen>
  );
}
