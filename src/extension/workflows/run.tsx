import { FlaskConical, Play, Search, Square } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { tellTrouble } from '../../batches/words/reasons.ts';
import { errorIn, outcomesIn } from '../../tools/reply.ts';
import type { Result } from '../../tools/tool.ts';
import type { LookupResult } from '../../workflows/rows.ts';
import { canLookAgain } from '../../workflows/second-look.ts';
import type { Values } from '../../workflows/template.ts';
import { sitesOf, type Workflow, withAnswers } from '../../workflows/workflow.ts';
import { Approval } from '../chat/approval.tsx';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Form } from '../components/form.tsx';
import { Busy, Failure, Notice } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { Technical } from '../components/technical.tsx';
import { useCommonWords } from '../components/words.ts';
import { TrialResult, TrialSteps } from '../runs/trial-result.tsx';
import { working } from '../shell/work.ts';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { useLanguage } from '../words.ts';
import { entriesFor, flawIn, valuesOf } from './entries.ts';
import type { PartProps } from './part.ts';
import { useRunWords } from './run-words.ts';
import { forgetTrial, type Mode, runOnce, trial } from './trial.ts';
import { GivenValues, ValueField } from './values.tsx';

export function Run({ name, onBack, ...props }: PartProps) {
  const words = useRunWords();
  const workflow = withAnswers(props.workflow);
  const latest = useCell(trial);
  const { params, isRunning = false, asking, result, stored } = latest?.name === name ? latest : {};
  const [entries, setEntries] = useState(() => entriesFor(workflow, params));
  const [leftEmpty, setLeftEmpty] = useState<Record<string, boolean>>({});
  /** No field is complained of before a button has been pressed. */
  const [tried, setTried] = useState<Mode>();
  const [isAsking, setIsAsking] = useState(false);
  const values = valuesOf(workflow, entries);
  const { run, isPending, error } = useAction((mode: Mode) => runOnce({ name, workflow, params: values, mode }));
  const isBusy = isRunning || isPending;
  const flawOf = (parameter: string, mode: Mode) =>
    flawIn(workflow, parameter, entries[parameter] ?? '', mode === 'lookup');

  const form = useRef<HTMLDivElement>(null);
  const start = (mode: Mode) => {
    if (isBusy) return;
    setTried(mode);
    const flawed = Object.keys(entries).findIndex((each) => {
      const flaw = flawOf(each, mode);
      return flaw && !(flaw === 'empty' && leftEmpty[each]);
    });
    if (flawed >= 0) form.current?.children[flawed]?.querySelector<HTMLElement>('.input')?.focus();
    else if (mode === 'real' && !workflow.onlyReads) setIsAsking(true);
    else run(mode);
  };
  const leave = () => {
    forgetTrial();
    onBack();
  };
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (result && !isBusy) end.current?.scrollIntoView({ block: 'start' });
  }, [result, isBusy]);

  return (
    <Screen title={name} onBack={leave}>
      <Form onSubmit={() => start('real')}>
        <div ref={form} className="stack">
          {Object.entries(workflow.parameters).map(([each, parameter]) => (
            <ValueField
              key={each}
              name={each}
              parameter={parameter}
              isReadOnly={isBusy}
              entry={entries[each] ?? ''}
              onChange={(entry) => {
                setEntries({ ...entries, [each]: entry });
                forgetTrial();
              }}
              flaw={tried && flawOf(each, tried)}
              isLeftEmpty={leftEmpty[each] ?? false}
              onLeaveEmpty={(isLeft) => setLeftEmpty({ ...leftEmpty, [each]: isLeft })}
            />
          ))}
        </div>
        <Buttons workflow={workflow} isBusy={isBusy} onStart={start} />
      </Form>
      <Failure error={error} />
      <div ref={end} className="stack">
        {asking && result && <TrialSteps outcomes={outcomesIn(result).slice(0, -1)} />}
        {asking ? <Approval {...asking} /> : isBusy && <Busy>{words.running}</Busy>}
        {!isBusy && (stored ? <TrialResult trial={stored} /> : result && <Finding result={result} />)}
      </div>
      {isAsking && (
        <Question workflow={workflow} values={values} onYes={() => run('real')} onClose={() => setIsAsking(false)} />
      )}
    </Screen>
  );
}

function Buttons({ workflow, isBusy, onStart }: { workflow: Workflow; isBusy: boolean; onStart(mode: Mode): void }) {
  const words = useRunWords();
  const { stop } = useCommonWords();
  if (isBusy) {
    return (
      <Button icon={Square} onPress={() => working.get()?.stop()}>
        {stop}
      </Button>
    );
  }
  return (
    <>
      <Button type="submit" icon={Play} look="primary">
        {words.run}
      </Button>
      <div className="side-by-side">
        {!workflow.onlyReads && (
          <Button icon={FlaskConical} onPress={() => onStart('dry-run')}>
            {words.dryRun}
          </Button>
        )}
        {(workflow.lookup || canLookAgain(workflow)) && (
          <Button icon={Search} onPress={() => onStart('lookup')}>
            {words.lookUp}
          </Button>
        )}
      </div>
      {!workflow.onlyReads && <p className="quiet">{words.dryRunText}</p>}
    </>
  );
}

interface QuestionProps {
  workflow: Workflow;
  values: Values;
  onYes(): void;
  onClose(): void;
}

function Question({ workflow, values, onYes, onClose }: QuestionProps) {
  const words = useRunWords();
  const { cancel } = useCommonWords();
  const sites = sitesOf(workflow).map((site) => new URL(site).host);
  const given = Object.entries(workflow.parameters).map(([name, { type }]) => ({
    name,
    type,
    value: values[name] ?? '',
  }));
  const agree = () => {
    onClose();
    onYes();
  };
  return (
    <Dialog title={words.question} onClose={onClose}>
      <p>{words.willChange(sites.join(', '))}</p>
      <GivenValues values={given} />
      <div className="row dialog-buttons">
        <Button onPress={onClose}>{cancel}</Button>
        <Button look="primary" onPress={agree}>
          {words.send}
        </Button>
      </div>
    </Dialog>
  );
}

function Finding({ result }: { result: Result }) {
  const words = useRunWords();
  const language = useLanguage();
  const { finding } = result.data as { finding?: LookupResult };
  if (!finding) return <Failure error={errorIn(result)} />;
  const { found, reason, evidence } = finding;
  const [why] = tellTrouble(reason, language) ?? [];
  return (
    <Notice tone={found ? 'good' : 'warn'}>
      <p>{found === undefined ? words.cannotTell : found ? words.found : words.notFound}</p>
      {why && <p>{why}</p>}
      <Technical lines={evidence} />
    </Notice>
  );
}
