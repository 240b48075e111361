import { LABELS, labelOf, type RowLabel } from '../../batches/report/statuses.ts';
import { LABEL_WORDS } from '../../batches/words/labels.ts';
import { tellRow } from '../../batches/words/reasons.ts';
import { REPORT_WORDS } from '../../batches/words/report.ts';
import { shorten } from '../../text/text.ts';
import type { Reported } from '../../workflows/rows.ts';
import type { Workflow } from '../../workflows/workflow.ts';
import { Badge, type Tone } from '../components/badge.tsx';
import { Folded } from '../components/folded.tsx';
import { Pager } from '../components/pager.tsx';
import { Technical } from '../components/technical.tsx';
import { useLanguage } from '../words.ts';
import { MAX_SHOWN_CHARS, useUnderstood, ValueList } from './values.tsx';
import { useWords } from './words.ts';

const PAGE = 20;

type Parameters = Pick<Workflow, 'parameters'>;

export function toneOf(label: RowLabel): Tone {
  const { tone } = LABELS[label];
  return label === 'accepted' ? 'info' : tone === 'doubt' ? 'warn' : tone;
}

export function Rows({ rows, parameters }: { rows: Reported[] } & Parameters) {
  const labels = LABEL_WORDS[useLanguage()];
  const understood = useUnderstood();
  const summaryOf = ({ row: { values, cells } }: Reported) =>
    Object.entries(values)
      .map(([name, value]) => understood(value, parameters[name]?.type).join(', '))
      .filter(Boolean)
      .join(' · ') || cells.join(' · ');
  return (
    <Pager items={rows} size={PAGE}>
      {(shown) => (
        <div className="call">
          {shown.map((reported) => (
            <Folded
              key={reported.row.line}
              title={
                <>
                  <span className="quiet">{reported.row.line}</span>
                  <span className="grow row-summary">
                    <span className="clipped">{shorten(summaryOf(reported), MAX_SHOWN_CHARS)}</span>
                    {Object.entries(reported.read ?? {}).map(([name, value]) => (
                      <span key={name} className="clipped quiet">{`${name}: ${shorten(value, MAX_SHOWN_CHARS)}`}</span>
                    ))}
                  </span>
                  <Badge tone={toneOf(labelOf(reported))}>{labels[labelOf(reported)].name}</Badge>
                </>
              }
            >
              <RowFacts {...reported} values={reported.row.values} parameters={parameters} />
            </Folded>
          ))}
        </div>
      )}
    </Pager>
  );
}

type Facts = Omit<Reported, 'row'> & Pick<Reported['row'], 'values'> & Parameters;

export function RowFacts({ values, parameters, ...row }: Facts) {
  const words = useWords();
  const language = useLanguage();
  const told = REPORT_WORDS[language];
  const { means, why, next } = tellRow(row, language);
  const { onSite, edits = [], read, evidence } = row;
  const lookup = onSite !== undefined && (onSite ? told.onSite : told.notOnSite);
  const sentences = [why, lookup, edits.length > 0 && told.edited(edits), next].filter(Boolean);
  return (
    <div className="stack tight row-facts">
      <strong>{means}</strong>
      {sentences.map((sentence, at) => (
        <p key={at}>{sentence}</p>
      ))}
      <ValueList values={values} parameters={parameters} />
      {read && (
        <>
          <strong>{words.readFromSite}</strong>
          <ValueList values={read} />
        </>
      )}
      <Technical lines={evidence} />
    </div>
  );
}
