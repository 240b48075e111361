import { useState } from 'react';
import { ProgressBar } from 'react-aria-components';
import { isDone } from '../../batches/journal.ts';
import { durationOf } from '../../batches/pace.ts';
import { tallyOf } from '../../batches/report/statuses.ts';
import type { Reported, RowStatus } from '../../workflows/rows.ts';
import { Badge } from '../components/badge.tsx';
import { Select } from '../components/fields.tsx';
import { Rows, toneOf } from './rows.tsx';
import type { RunningBatch } from './running.ts';
import { useWords } from './words.ts';

const PAGE = 20;

export function Tally({ rows }: { rows: Reported[] }) {
  const words = useWords();
  const counted = tallyOf(rows).sort((a, b) => Number(isDone(b.status)) - Number(isDone(a.status)));
  return (
    <div className="stack tally">
      <h2>{words.doneOf(rows.filter(({ status }) => isDone(status)).length, rows.length)}</h2>
      <div className="bar">
        {counted.map(({ status, count }) => (
          <i key={status} className={status === 'pending' ? undefined : toneOf(status)} style={{ flex: count }} />
        ))}
      </div>
      <div className="row">
        {counted.map(({ status, count }) => (
          <Badge key={status} tone={toneOf(status)}>
            {words.statuses[status]} {count}
          </Badge>
        ))}
      </div>
    </div>
  );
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

export function FilteredRows({ rows }: { rows: Reported[] }) {
  const words = useWords();
  const [chosen, setChosen] = useState<RowStatus | 'all'>('all');
  const statuses = tallyOf(rows).map(({ status }) => ({ id: status, name: words.statuses[status] }));
  const shown = statuses.some(({ id }) => id === chosen) ? chosen : 'all';
  return (
    <>
      <Select<RowStatus | 'all'>
        label={words.rows}
        options={[{ id: 'all', name: words.allRows }, ...statuses]}
        value={shown}
        onChange={setChosen}
      />
      <Rows key={shown} rows={rows.filter(({ status }) => shown === 'all' || status === shown)} size={PAGE} />
    </>
  );
}
