import { useState } from 'react';
import { ProgressBar } from 'react-aria-components';
import { isDone } from '../../batches/journal.ts';
import { durationOf } from '../../batches/pace.ts';
import type { BatchPlan } from '../../batches/plan.ts';
import { LABELS, labelOf, type RowLabel, tallyOf } from '../../batches/report/statuses.ts';
import { LABEL_WORDS } from '../../batches/words/labels.ts';
import type { Reported } from '../../workflows/rows.ts';
import { Badge } from '../components/badge.tsx';
import { Select } from '../components/fields.tsx';
import { useLanguage } from '../words.ts';
import { Rows, toneOf } from './rows.tsx';
import type { RunningBatch } from './running.ts';
import { useWords } from './words.ts';

const needsNothing = (label: RowLabel) => LABELS[label].tone === 'good' || label === 'skipped';

export function Tally({ rows }: { rows: Reported[] }) {
  const words = useWords();
  const counts = tallyOf(rows).sort((a, b) => Number(needsNothing(b.label)) - Number(needsNothing(a.label)));
  return (
    <div className="stack tally">
      <h2>{words.doneOf(rows.filter(({ status }) => isDone(status)).length, rows.length)}</h2>
      <div className="bar">
        {counts.map(({ label, count }) => (
          <i key={label} className={label === 'pending' ? undefined : toneOf(label)} style={{ flex: count }} />
        ))}
      </div>
      <Counts counts={counts} />
      <Proofs rows={rows} />
    </div>
  );
}

export function Counts({ counts }: { counts: ReturnType<typeof tallyOf> }) {
  const labels = LABEL_WORDS[useLanguage()];
  return (
    <div className="row">
      {counts.map(({ label, count }) => (
        <Badge key={label} tone={toneOf(label)}>
          {labels[label].name} {count}
        </Badge>
      ))}
    </div>
  );
}

/** How far the rows that went through are proven. */
function Proofs({ rows }: { rows: Reported[] }) {
  const labels = LABEL_WORDS[useLanguage()];
  const proven = tallyOf(rows.filter(({ status }) => /^(verified|unverified|found)$/.test(status)));
  return proven.map(({ label }) => {
    const { name, means, next } = labels[label];
    return (
      <p key={label} className="quiet">
        <strong>{name}</strong> · {means} {next}
      </p>
    );
  });
}

export function Pace({ progress: { phase, done, total, msLeft } }: Pick<RunningBatch, 'progress'>) {
  const words = useWords();
  const doing = words.phases[phase](Math.min(done + 1, total), total);
  return (
    <ProgressBar className="row quiet" aria-label={doing} value={done} maxValue={total}>
      <span className="grow">{doing}</span>
      {msLeft !== undefined && words.left(durationOf(msLeft, words.units))}
    </ProgressBar>
  );
}

export function FilteredRows({ rows, plan }: { rows: Reported[]; plan: BatchPlan }) {
  const words = useWords();
  const labels = LABEL_WORDS[useLanguage()];
  const [chosen, setChosen] = useState<RowLabel | 'all'>('all');
  const options = tallyOf(rows).map(({ label }) => ({ id: label, name: labels[label].name }));
  const shown = options.some(({ id }) => id === chosen) ? chosen : 'all';
  return (
    <>
      <Select<RowLabel | 'all'>
        label={words.rows}
        options={[{ id: 'all', name: words.allRows }, ...options]}
        value={shown}
        onChange={setChosen}
      />
      <Rows
        key={shown}
        rows={rows.filter((row) => shown === 'all' || labelOf(row) === shown)}
        parameters={plan.workflow.parameters}
      />
    </>
  );
}
