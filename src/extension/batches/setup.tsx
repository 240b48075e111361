import { Play } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import { dueRows } from '../../batches/batch.ts';
import type { BatchPlan } from '../../batches/plan.ts';
import { reportedOf, warningsOf } from '../../batches/standing.ts';
import { withHint } from '../../contracts/advice.ts';
import { workflows } from '../../hosts/chrome/workflows.ts';
import { nameSchema } from '../../workflows/workflow.ts';
import { Button } from '../components/button.tsx';
import { withoutCommands } from '../components/explain.ts';
import { Checkbox, Select, TextField } from '../components/fields.tsx';
import { Busy, Failure, Notice } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { Warnings } from '../components/warnings.tsx';
import { route } from '../shell/route.ts';
import { useAction, useLoaded } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { useWords as useWorkflowWords } from '../workflows/words.ts';
import { Choices } from './choices.tsx';
import { type BatchDraft, blankDraft, draft, previewOf } from './draft.ts';
import { useWithoutFlags } from './flags.ts';
import { Rows } from './rows.tsx';
import { startBatch } from './running.ts';
import { Source } from './source.tsx';
import { useWords } from './words.ts';

const PREVIEWED = 5;

const isName = (text: string) => nameSchema.safeParse(text).success;

function leave(): void {
  draft.set(undefined);
  route.set({ tab: 'batches' });
}

/** Sets up a new batch, or gives one that there is another file or other choices. */
export function Setup({ workflow }: { workflow: string }) {
  const words = useWords();
  const withoutFlags = useWithoutFlags();
  const kept = useCell(draft);
  const current = useMemo(() => (kept?.workflow === workflow ? kept : blankDraft(workflow)), [kept, workflow]);
  const { file, reading } = current;
  const [typed = current.name, setTyped] = useState<string>();
  const terms = useMemo(() => file && { ...current, file }, [current, file]);
  const change = (part: Partial<BatchDraft>) => draft.set({ ...current, ...part });

  const { result: names = [workflow] } = useLoaded(workflows.names);
  const { result: preview, error } = useLoaded(useCallback(async () => terms && previewOf(terms), [terms]));
  const starting = useAction(startBatch);
  const plan = preview?.plan;
  const due = plan ? dueRows({ ...plan, retryFailed: false }).length : 0;
  const footer = terms && plan && (
    <div className="stack">
      <Failure error={withoutFlags.error(starting.error)} />
      <Button
        icon={Play}
        look="primary"
        isPending={starting.isPending}
        isDisabled={!isName(typed)}
        onPress={() => starting.run(terms)}
      >
        {due > 0 ? words.runRows(due) : words.keepFile}
      </Button>
    </div>
  );
  return (
    <Screen title={words.setUp} onBack={leave} footer={footer}>
      <Select
        label={words.workflow}
        options={names.map((name) => ({ id: name, name }))}
        value={workflow}
        onChange={(workflow) => {
          setTyped(undefined);
          draft.set({ ...blankDraft(workflow), file });
          route.set({ tab: 'batches', workflow });
        }}
      />
      <Source file={file} onFile={(file) => change({ file })} />
      {file && !preview && error === undefined && <Busy>{words.reading}</Busy>}
      <Failure error={withoutFlags.error(error ?? preview?.flaw)} />
      {preview && (
        <>
          {preview.earlier?.workflow === workflow && <Notice tone="info">{words.goesOn(current.name)}</Notice>}
          <Choices {...preview} reading={reading} onChange={(part) => change({ reading: { ...reading, ...part } })} />
          {plan && <Sample plan={plan} />}
          {plan?.workflow.lookup && (
            <>
              <Checkbox
                {...words.skipExisting}
                isSelected={current.skipExisting}
                onChange={(skipExisting) => change({ skipExisting })}
              />
              <Checkbox
                {...words.reconcile}
                isSelected={current.reconcile}
                onChange={(reconcile) => change({ reconcile })}
              />
            </>
          )}
          <BatchName typed={typed} onType={setTyped} onName={(name) => name !== current.name && change({ name })} />
        </>
      )}
    </Screen>
  );
}

function Sample({ plan }: { plan: BatchPlan }) {
  const words = useWords();
  const { advice } = useWithoutFlags();
  return (
    <>
      <h2>{words.preview}</h2>
      <Warnings warnings={warningsOf(plan).map(advice)} />
      {plan.table.notes.length > 0 && (
        <ul className="notes quiet">
          {plan.table.notes.map((note, at) => (
            <li key={at}>{withoutCommands(advice(withHint(note, plan.table.hints)))}</li>
          ))}
        </ul>
      )}
      <Rows rows={reportedOf(plan)} size={PREVIEWED} />
    </>
  );
}

interface NameProps {
  typed: string;
  onType(typed: string): void;
  onName(name: string): void;
}

/** The name counts once its field is left, since each new one has the file read again. */
function BatchName({ typed, onType, onName }: NameProps) {
  const words = useWords();
  const { badName } = useWorkflowWords();
  return (
    <TextField
      label={words.controls.journal}
      hint={words.nameHint}
      value={typed}
      error={isName(typed) ? undefined : badName}
      onChange={onType}
      onBlur={() => isName(typed) && onName(typed)}
    />
  );
}
