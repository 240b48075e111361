import { Play, Search, Square } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { errorIn, outcomesIn } from '../../tools/reply.ts';
import type { Result } from '../../tools/tool.ts';
import type { Attempt, LookupResult } from '../../workflows/rows.ts';
import { readValue } from '../../workflows/values.ts';
import { Approval } from '../chat/approval.tsx';
import type { Tone } from '../components/badge.tsx';
import { Button } from '../components/button.tsx';
import { sentence } from '../components/explain.ts';
import { TextField } from '../components/fields.tsx';
import { Form } from '../components/form.tsx';
import { Busy, Failure, Notice } from '../components/notice.tsx';
import { OutcomeView } from '../components/outcome.tsx';
import { Screen } from '../components/screen.tsx';
import { useCommonWords } from '../components/words.ts';
import { working } from '../shell/work.ts';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { type PartProps, valuesFor } from './part.ts';
import { runOnce, trial } from './trial.ts';
import { useWords } from './words.ts';

const TONES: Record<Attempt['status'], Tone> = {
  verified: 'good',
  unverified: 'warn',
  'in-doubt': 'warn',
  failed: 'bad',
  unsent: 'bad',
};

export function Run({ name, workflow, onBack }: PartProps) {
  const words = useWords();
  const common = useCommonWords();
  const latest = useCell(trial);
  const { params, isRunning = false, asking, result } = latest?.name === name ? latest : {};
  const [values, setValues] = useState(params ?? valuesFor(workflow, () => ''));
  const { run, error } = useAction((lookup: boolean) => runOnce(name, workflow, values, lookup));
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (result) end.current?.scrollIntoView({ block: 'end' });
  }, [result]);
  const leave = () => {
    if (!latest?.isRunning) trial.set(undefined);
    onBack();
  };
  return (
    <Screen title={name} onBack={leave}>
      <Form onSubmit={() => isRunning || run(false)}>
        {Object.entries(workflow.parameters).map(([parameter, { type, sample }]) => (
          <TextField
            key={parameter}
            label={parameter}
            placeholder={sample && words.forExample(sample)}
            isReadOnly={isRunning}
            value={values[parameter] ?? ''}
            onChange={(value) => setValues({ ...values, [parameter]: value })}
            validate={(value) => (readValue(type, value) === undefined ? words.writtenAs[type] : null)}
          />
        ))}
        <div className="side-by-side">
          {isRunning && (
            <Button icon={Square} onPress={() => working.get()?.stop()}>
              {common.stop}
            </Button>
          )}
          {!isRunning && workflow.lookup && (
            <Button icon={Search} onPress={() => run(true)}>
              {words.lookUp}
            </Button>
          )}
          {!isRunning && (
            <Button type="submit" icon={Play} look="primary">
              {words.run}
            </Button>
          )}
        </div>
      </Form>
      <Failure error={error} />
      {result && <Verdicts result={result} />}
      {result && !isRunning && <Ending result={result} />}
      {asking ? <Approval {...asking} /> : isRunning && <Busy>{words.running}</Busy>}
      <div ref={end} />
    </Screen>
  );
}

function Verdicts({ result }: { result: Result }) {
  const outcomes = outcomesIn(result);
  return (
    outcomes.length > 0 && (
      <div className="call">
        {outcomes.map((outcome, at) => (
          <OutcomeView key={at} outcome={outcome} />
        ))}
      </div>
    )
  );
}

function Ending({ result }: { result: Result }) {
  const words = useWords();
  const { attempt, finding, declined } = result.data as { attempt?: Attempt; finding?: LookupResult; declined?: true };
  if (finding) {
    const { found, pause, evidence } = finding;
    return (
      <Notice tone={found ? 'good' : 'warn'}>
        <p>{found === undefined ? words.cannotTell : found ? words.found : words.notFound}</p>
        {pause && <p>{sentence(pause)}</p>}
        <pre>{evidence.join('\n')}</pre>
      </Notice>
    );
  }
  if (declined) return <Notice tone="plain">{words.denied}</Notice>;
  if (!attempt) return <Failure error={errorIn(result)} />;
  return (
    <Notice tone={TONES[attempt.status]}>
      <p>{words.endings[attempt.status]}</p>
      {attempt.pause && <p>{sentence(attempt.pause)}</p>}
    </Notice>
  );
}
