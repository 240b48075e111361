import { ShieldAlert } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { FieldValue, Outcome } from '../../contracts/verdicts.ts';
import { Button } from '../components/button.tsx';
import { sentence } from '../components/explain.ts';
import type { Asking } from './conversation.ts';
import { useWords } from './words.ts';

export function Approval({ question: { deed, lines, blocked }, answer }: Asking) {
  const { sends = [], remembers } = blocked.data as Partial<Outcome>;
  return <ApprovalCard {...{ deed, details: lines.slice(1), sends, remembers, answer }} />;
}

interface CardProps extends Pick<Asking, 'answer'> {
  deed: string;
  details: string[];
  sends: FieldValue[];
  remembers?: boolean | undefined;
}

export function ApprovalCard({ deed, details, sends, remembers, answer }: CardProps) {
  const words = useWords();
  const card = useRef<HTMLElement>(null);
  // The card takes the focus, and not a button, which a key meant for the next task would press.
  useEffect(() => card.current?.focus(), []);
  return (
    <section ref={card} tabIndex={-1} className="card stack approval" aria-label={words.approval}>
      <h2 className="row">
        <ShieldAlert />
        {words.approval}
      </h2>
      <p>{sentence(deed)}</p>
      {details.length > 0 && <pre className="lines">{details.join('\n')}</pre>}
      {sends.length > 0 && (
        <div className="stack tight">
          <h3 className="quiet">{words.willSend}</h3>
          <dl>
            {sends.map(({ name, value }, at) => (
              <div key={at}>
                <dt>{name}</dt>
                <dd>{value || <span className="quiet">{words.emptyValue}</span>}</dd>
              </div>
            ))}
          </dl>
        </div>
      )}
      <div className="answers">
        <Button onPress={() => answer('no')}>{words.deny}</Button>
        <Button look="primary" onPress={() => answer('once')}>
          {words.approve}
        </Button>
        {remembers && (
          <Button look="ghost" onPress={() => answer('always')}>
            {words.always}
          </Button>
        )}
      </div>
    </section>
  );
}
