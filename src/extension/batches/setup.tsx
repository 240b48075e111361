import { Play } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import { dueRows } from '../../batches/batch.ts';
import { editsOf } from '../../batches/journal.ts';
import type { BatchPlan } from '../../batches/plan.ts';
import { workflows } from '../../hosts/chrome/workflows.ts';
import { nameSchema } from '../../workflows/workflow.ts';
import { Button } from '../components/button.tsx';
import { Checkbox, Select, TextField } from '../components/fields.tsx';
import { Busy, Failure, Notice } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { route } from '../shell/route.ts';
import { useAction, useLoaded } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { useWords as useWorkflowWords } from '../workflows/words.ts';
import { Choices } from './choices.tsx';
import { fits, rememberColumns } from './columns.ts';
import { type BatchDraft, type BatchTerms, blankDraft, draft, type Preview, previewOf, withColumns } from './draft.ts';
import { Flaw } from './flaw.tsx';
import { ReadOnly } from './notices.tsx';
import { RowsPreview } from './preview.tsx';
import { useIsBarred } from './read-only.ts';
import { type RunChoices, startBatch } from './running.ts';
import { Source } from './source.tsx';
import { TrialButton } from './trial.tsx';
import { useWords } from './words.ts';

const isName = (text: string) => nameSchema.safeParse(text).success;

/** A row that is known by its key is still a failed one after it has been corrected. */
function hasCorrections({ rows, journal }: BatchPlan): boolean {
  return rows.some(({ id, values }) => {
    const state = journal.stateOf(id);
    return state.status === 'failed' && editsOf(state, values).length > 0;
  });
}

function leave(): void {
  draft.set(undefined);
  route.set({ tab: 'batches' });
}

/** Sets up a new batch, or gives one that there is another file or other choices. */
export function Setup({ workflow }: { workflow: string }) {
  const words = useWords();
  const kept = useCell(draft);
  const current = useMemo(() => (kept?.workflow === workflow ? kept : blankDraft(workflow)), [kept, workflow]);
  const { file, reading } = current;
  const [typed = current.name, setTyped] = useState<string>();
  const terms = useMemo(() => file && { ...current, file }, [current, file]);
  const change = (part: Partial<BatchDraft>) => draft.set({ ...current, ...part });

  const { result: names = [workflow] } = useLoaded(workflows.names);
  const { result: preview, error } = useLoaded(useCallback(async () => terms && previewOf(terms), [terms]));
  const starting = useAction(async (given: BatchTerms, choices: RunChoices) =>
    startBatch((await withColumns(given)).terms, choices),
  );
  const plan = preview?.plan;
  const retryFailed = plan !== undefined && hasCorrections(plan);
  const due = plan ? dueRows({ ...plan, retryFailed }) : [];
  const isBarred = useIsBarred(plan?.workflow) && due.length > 0;
  const isDisabled = !isName(typed) || isBarred;
  const start = (choices: RunChoices) => terms && starting.run(terms, { ...choices, retryFailed });
  const footer = plan && (
    <div className="stack tally">
      {isBarred ? <ReadOnly /> : <Failure error={starting.error} />}
      <TrialButton due={due.length} isDisabled={isDisabled || starting.isPending} onRun={start} />
      <Button
        icon={Play}
        look="primary"
        isPending={starting.isPending}
        isDisabled={isDisabled}
        onPress={() => start({})}
      >
        {due.length > 0 ? words.runRows(due.length) : words.keepFile}
      </Button>
    </div>
  );
  const chooseColumn = ({ terms, outline }: Preview, parameter: string, header: string) => {
    // The preview may not have caught up with the last choice.
    const chosen = fits(reading.columns ?? {}, outline.header) ? reading : terms.reading;
    const columns = { ...chosen.columns, [parameter]: header };
    change({ reading: { ...reading, columns } });
    // If it cannot be stored, the user is only asked again.
    void Promise.allSettled([rememberColumns(workflow, columns, outline.header)]);
  };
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
      <Flaw error={error ?? preview?.flaw} />
      {preview && (
        <>
          {preview.earlier?.workflow === workflow && <Notice tone="info">{words.goesOn(current.name)}</Notice>}
          <Choices
            {...preview}
            onChange={(part) => change({ reading: { ...reading, ...part } })}
            onColumn={(parameter, header) => chooseColumn(preview, parameter, header)}
          />
          {plan && <RowsPreview plan={plan} due={due} />}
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
