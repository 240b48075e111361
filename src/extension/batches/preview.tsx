import type { KnownRow } from '../../batches/identity.ts';
import type { BatchPlan } from '../../batches/plan.ts';
import { tallyOf } from '../../batches/report/statuses.ts';
import { reportedOf, withoutSecrets } from '../../batches/standing.ts';
import { worded } from '../../batches/words/kinds.ts';
import { Pager } from '../components/pager.tsx';
import { Mismatches } from './notices.tsx';
import { useTableWords } from './table-words.ts';
import { Counts } from './tally.tsx';
import { ValueList } from './values.tsx';
import { useWords } from './words.ts';

const PREVIEWED = 3;

/** The rows that would be sent, as they were understood, and those that would not. No page is touched for it. */
export function RowsPreview({ plan, due }: { plan: BatchPlan; due: KnownRow[] }) {
  const words = useWords();
  const { notes } = useTableWords();
  const { table, workflow } = plan;
  const lines = new Set(due.map(({ line }) => line));
  const others = reportedOf({ ...plan, rows: plan.rows.filter(({ line }) => !lines.has(line)) });
  return (
    <section className="stack" aria-label={words.preview}>
      <h2>{words.preview}</h2>
      <Mismatches plan={plan} />
      {table.noted.length > 0 && (
        <ul className="notes quiet">
          {table.noted.map((note, at) => (
            <li key={at}>{worded(notes, note)}</li>
          ))}
        </ul>
      )}
      {others.length > 0 && (
        <div className="stack tally">
          <p>{words.notDue(others.length)}</p>
          <Counts counts={tallyOf(others)} />
        </div>
      )}
      <Pager items={due} size={PREVIEWED}>
        {(shown) =>
          shown.map((row) => (
            <div key={row.line}>
              <p className="quiet">{words.line(row.line)}</p>
              <ValueList values={withoutSecrets(row, table).values} parameters={workflow.parameters} />
            </div>
          ))
        }
      </Pager>
    </section>
  );
}
