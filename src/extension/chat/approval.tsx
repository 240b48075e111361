import { ShieldAlert } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { Asked, FieldValue, Outcome } from '../../contracts/verdicts.ts';
import { wordAsked } from '../../wording/approval.ts';
import { Button } from '../components/button.tsx';
import { sentence } from '../components/explain.ts';
import { Fields, payloadOf } from '../components/outcome.tsx';
import { Technical } from '../components/technical.tsx';
import { useLanguage } from '../words.ts';
import type { Asking } from './conversation.ts';
import { useWords } from './transcript-words.ts';

export function Approval({ question: { deed, lines, blocked }, answer }: Asking) {
  const outcome = blocked.data as Partial<Outcome>;
  const { asked, sends = [], remembers } = outcome;
  // A held request is shown by its own payload. Before a press there is only the form.
  const isHeld = outcome.facts?.some(({ kind }) => kind === 'withheld');
  const card = { deed, asked, details: lines.slice(1), sends: isHeld ? payloadOf(outcome) : sends, remembers };
  return <ApprovalCard {...card} answer={answer} />;
}

interface CardProps extends Pick<Asking, 'answer'> {
  deed: string;
  asked?: Asked | undefined;
  details: string[];
  sends: FieldValue[];
  remembers?: boolean | undefined;
}

export function ApprovalCard({ deed, asked, details, sends, remembers, answer }: CardProps) {
  const words = useWords();
  const language = useLanguage();
  const card = useRef<HTMLElement>(null);
  // The card takes the focus, and not a button, which a key meant for the next task would press.
  useEffect(() => card.current?.focus(), []);
  // What is no press on a page, such as a script, can only be judged by its own text.
  const isPress = asked?.label !== undefined || asked?.record !== undefined;
  const lines = [deed, ...details];
  return (
    <section ref={card} tabIndex={-1} className="card stack approval" aria-label={words.approval}>
      <h2 className="row">
        <ShieldAlert />
        {words.approval}
      </h2>
      <div className="account stack">
        {(asked ? wordAsked(asked, language) : [sentence(deed)]).map((line) => (
          <p key={line}>{line}</p>
        ))}
        {asked?.record && (
          <>
            <p className="quiet">{words.concerns}</p>
            <blockquote>{asked.record}</blockquote>
          </>
        )}
      </div>
      {sends.length > 0 && (
        <div className="stack tight">
          <h3 className="quiet">{words.willSend}</h3>
          <Fields fields={sends} />
        </div>
      )}
      {!isPress && <pre className="lines">{(asked ? lines : details).join('\n')}</pre>}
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
      {isPress && <Technical lines={lines} />}
    </section>
  );
}
