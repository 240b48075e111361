import { Download, FilePen, Pause, Play, RotateCw, Search, Trash2 } from 'lucide-react';
import { useCallback, useState } from 'react';
import { uncheckedRows } from '../../batches/batch.ts';
import type { BatchPlan } from '../../batches/plan.ts';
import { reportCsv } from '../../batches/report/csv.ts';
import { reportHtml } from '../../batches/report/page.ts';
import { countsOf, reportedOf, reportOf, warningsOf } from '../../batches/standing.ts';
import { removeBatch } from '../../hosts/chrome/batches.ts';
import { download } from '../../hosts/chrome/files.ts';
import type { Reported } from '../../workflows/rows.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Confirm } from '../components/dialog.tsx';
import { useExplain } from '../components/explain.ts';
import { Busy, Failure, Notice } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { Warnings } from '../components/warnings.tsx';
import { useCommonWords } from '../components/words.ts';
import { route } from '../shell/route.ts';
import { working } from '../shell/work.ts';
import { useAction, useLoaded } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { Doubts } from './doubts.tsx';
import { type BatchTerms, draft, openBatch, termsOf } from './draft.ts';
import { useWithoutFlags } from './flags.ts';
import { halted, type RunningBatch, running, startBatch } from './running.ts';
import { FilteredRows, Pace, Tally } from './tally.tsx';
import { useWords } from './words.ts';

const REPORTS = { csv: reportCsv, html: reportHtml };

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
    (row, at): Reported => (onItsWay(at) ? { ...row, status: 'pending', evidence: [] } : row),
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
      <FilteredRows rows={rows} />
    </Screen>
  );
}

function AtRest({ name }: { name: string }) {
  const words = useWords();
  const common = useCommonWords();
  const withoutFlags = useWithoutFlags();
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
    halted.set(undefined);
    toList();
  };
  const batch = opened && { terms: opened.terms, plan: decided ?? opened.plan };
  const actions = (
    <>
      <IconButton icon={FilePen} label={words.changeFile} onPress={() => editing.run()} />
      <IconButton icon={Trash2} label={words.remove} onPress={() => setIsDoomed(true)} />
    </>
  );
  return (
    <Screen title={name} onBack={toList} actions={actions} footer={batch && <NextSteps {...batch} />}>
      {isPending && <Busy />}
      <Failure error={withoutFlags.error(error ?? editing.error)} />
      {batch && (
        <>
          <Tally rows={reportedOf(batch.plan)} />
          <Halt name={name} />
          <Warnings warnings={warningsOf(batch.plan).map(withoutFlags.advice)} />
          {opened.isElsewhere ? (
            <Notice tone="info">{words.elsewhere}</Notice>
          ) : (
            <Doubts name={name} plan={batch.plan} onDecided={setDecided} />
          )}
          <FilteredRows rows={reportedOf(batch.plan)} />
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

function Halt({ name }: { name: string }) {
  const words = useWords();
  const explain = useExplain();
  const halt = useCell(halted);
  if (halt?.name !== name) return null;
  return (
    <Notice tone="warn">
      <p>{words.halted}</p>
      <p>{explain({ message: halt.why, cause: halt.cause }).join(' ')}</p>
    </Notice>
  );
}

function NextSteps({ terms, plan }: { terms: BatchTerms; plan: BatchPlan }) {
  const words = useWords();
  const withoutFlags = useWithoutFlags();
  // Another window may have given the batch a new file since this screen was opened.
  const { run, isPending, error } = useAction(async (retryFailed: boolean) =>
    startBatch(await termsOf(terms.name), retryFailed),
  );
  const { pending, failed } = countsOf(reportedOf(plan));
  const canCheck = !pending && uncheckedRows({ ...plan, reconcile: terms.reconcile }).length > 0;
  const save = (format: keyof typeof REPORTS) => {
    const report = { ...reportOf(plan, terms.workflow, terms.file.name), withoutCommands: true };
    download(REPORTS[format](report), `${terms.file.name.replace(/(\.report)?\.\w+$/, '')}.report.${format}`);
  };
  return (
    <div className="stack tally">
      <Failure error={withoutFlags.error(error)} />
      {(pending || failed || canCheck) && (
        <div className="side-by-side">
          {failed && (
            <Button icon={RotateCw} isDisabled={isPending} onPress={() => run(true)}>
              {words.retryFailed}
            </Button>
          )}
          {(pending || canCheck) && (
            <Button
              icon={pending ? Play : Search}
              look={pending ? 'primary' : 'usual'}
              isPending={isPending}
              onPress={() => run(false)}
            >
              {pending ? words.resume : words.check}
            </Button>
          )}
        </div>
      )}
      <div className="side-by-side">
        {(['csv', 'html'] as const).map((format) => (
          <Button key={format} icon={Download} onPress={() => save(format)}>
            {words.report(format.toUpperCase())}
          </Button>
        ))}
      </div>
    </div>
  );
}
