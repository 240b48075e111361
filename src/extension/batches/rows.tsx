import { STATUSES } from '../../batches/report/statuses.ts';
import { shorten } from '../../text/text.ts';
import type { Reported, RowStatus } from '../../workflows/rows.ts';
import type { Values } from '../../workflows/template.ts';
import { Badge, type Tone } from '../components/badge.tsx';
import { Folded } from '../components/folded.tsx';
import { Pager } from '../components/pager.tsx';
import { Lines } from '../components/technical.tsx';
import { useWords } from './words.ts';

const MAX_SHOWN_CHARS = 300;

export function toneOf(status: RowStatus): Tone {
  const { tone } = STATUSES[status];
  return tone === 'doubt' ? 'warn' : tone;
}

export function Rows({ rows, size }: { rows: Reported[]; size: number }) {
  const words = useWords();
  return (
    <Pager items={rows} size={size}>
      {(shown) => (
        <div className="call">
          {shown.map(({ row: { line, values, cells }, status, ...known }) => (
            <Folded
              key={line}
              title={
                <>
                  <span className="quiet">{line}</span>
                  <span className="grow clipped">
                    {shorten(Object.values(values).join(' · ') || cells.join(' · '), MAX_SHOWN_CHARS)}
                  </span>
                  <Badge tone={toneOf(status)}>{words.statuses[status]}</Badge>
                </>
              }
            >
              <RowFacts values={values} {...known} />
            </Folded>
          ))}
        </div>
      )}
    </Pager>
  );
}

export function RowFacts({ values, evidence, onSite }: { values: Values } & Pick<Reported, 'evidence' | 'onSite'>) {
  const words = useWords();
  return (
    <div className="stack tight">
      <dl className="pairs">
        {Object.entries(values).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{shorten(value, MAX_SHOWN_CHARS)}</dd>
          </div>
        ))}
      </dl>
      {evidence.length > 0 && <Lines lines={evidence} />}
      {onSite !== undefined && <p className="quiet">{onSite ? words.onSite : words.notOnSite}</p>}
    </div>
  );
}
