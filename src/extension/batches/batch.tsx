import { FilePen, Pause, Trash2 } from 'lucide-react';
import { useCallback, useState } from 'react';
import type { BatchPlan } from '../../batches/plan.ts';
import { reportedOf } from '../../batches/standing.ts';
import { removeBatch } from '../../hosts/chrome/batches.ts';
import type { Reported } from '../../workflows/rows.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Confirm } from '../components/dialog.tsx';
import { Busy, Notice } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { useCommonWords } from '../components/words.ts';
import { route } from '../shell/route.ts';
import { working } from '../shell/work.ts';
import { useAction, useLoaded } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { Doubts } from './doubts.tsx';
import { draft, openBatch, termsOf } from './draft.ts';
import { Flaw } from './flaw.tsx';
import { NextSteps } from './next-steps.tsx';
import { Ending, Mismatches, Reasons } from './notices.tsx';
import { ended, type RunningBatch, running } from './running.ts';
import { FilteredRows, Pace, Tally } from './tally.tsx';
import { useWords } from './words.ts';

const toList = () => route.set({ tab: 'batches' });

export function Batch({ name }: { name: string }) {
  const live = useCell(running);
  return live?.terms.name === name ? <Live {...live} /> : <AtRest name={name} />;
}

function Live({ terms, plan, progress, since, isPausing }: RunningBatch) {
  const words = useWords();
  // By the journal, the row that is on its way is in doubt until it has a result.
  const onItsWay = (at: number) => {
    const { open, time = '' } = plan.journal.stateOf(plan.rows[at]?.id ?? '');
    return open && time >= since;
  };
  const rows = reportedOf(plan).map(
    (row, at): Reported => (onItsWay(at) ? { ...row, status: 'pending', evidence: [], reason: undefined } : row),
  );
  const footer = (
    <div className="stack">
      <Pace progress={progress} />
      <Button icon={Pause} isPending={isPausing} onPress={() => working.get()?.stop()}>
        {isPausing ? words.pausing : words.pause}
      </Button>
    </div>
  );
  return (
    <Screen title={terms.name} onBack={toList} footer={footer}>
      <Tally rows={rows} />
      <p className="quiet">{words.keepOpen}</p>
      <Reasons rows={rows} />
      <FilteredRows rows={rows} plan={plan} />
    </Screen>
  );
}

function AtRest({ name }: { name: string }) {
  const words = useWords();
  const common = useCommonWords();
  const last = useCell(ended);
  const ending = last?.name === name ? last : undefined;
  const { result: opened, error, isPending } = useLoaded(useCallback(() => openBatch(name), [name]));
  const [decided, setDecided] = useState<BatchPlan>();
  const [isDoomed, setIsDoomed] = useState(false);
  const editing = useAction(async () => {
    const terms = await termsOf(name);
    draft.set(terms);
    route.set({ tab: 'batches', workflow: terms.workflow });
  });
  const remove = async () => {
    await removeBatch(name);
    ended.set(undefined);
    toList();
  };
  const batch = opened && { terms: opened.terms, plan: decided ?? opened.plan };
  const rows = batch ? reportedOf(batch.plan) : [];
  const actions = (
    <>
      <IconButton icon={FilePen} label={words.changeFile} onPress={() => editing.run()} />
      <IconButton icon={Trash2} label={words.remove} onPress={() => setIsDoomed(true)} />
    </>
  );
  return (
    <Screen
      title={name}
      onBack={toList}
      actions={actions}
      footer={batch && <NextSteps {...batch} rows={rows} wasTrial={ending?.wasTrial ?? false} />}
    >
      {isPending && <Busy />}
      <Flaw error={error ?? editing.error} />
      {batch && (
        <>
          <Tally rows={rows} />
          {ending && <Ending {...ending} rows={rows} />}
          <Reasons rows={rows} onMend={() => editing.run()} />
          <Mismatches plan={batch.plan} />
          {opened.isElsewhere ? (
            <Notice tone="info">{words.elsewhere}</Notice>
          ) : (
            <Doubts name={name} plan={batch.plan} onDecided={setDecided} />
          )}
          <FilteredRows rows={rows} plan={batch.plan} />
        </>
      )}
      {isDoomed && (
        <Confirm
          title={words.removeTitle}
          confirmLabel={common.remove}
          onConfirm={remove}
          onClose={() => setIsDoomed(false)}
        >
          {words.removeText}
        </Confirm>
      )}
    </Screen>
  );
}
