import type { ReactNode } from 'react';
import { factsOfKind } from '../../contracts/facts.ts';
import type { FieldValue, Outcome } from '../../contracts/verdicts.ts';
import { outcomeLines } from '../../tools/reply.ts';
import { type Account, paragraphOf } from '../../wording/account.ts';
import { accountOf } from '../../wording/outcome.ts';
import { standingOf } from '../../wording/standing.ts';
import { stepOf } from '../../wording/steps.ts';
import { useLanguage } from '../words.ts';
import { Badge } from './badge.tsx';
import { Folded } from './folded.tsx';
import { Lines } from './technical.tsx';
import { useCommonWords } from './words.ts';
import './outcome.css';

interface Props {
  outcome: Outcome;
  /** The action's name, which an outcome has only once input was sent. */
  intended?: string | undefined;
  /** Leaves out what the end of its run says anyway. */
  isBrief?: boolean;
}

/** One action in plain words. Its verdict and its evidence are folded away. */
export function OutcomeView({ outcome, intended, isBrief }: Props) {
  const language = useLanguage();
  const account = accountOf(outcome, language);
  const wouldSend = outcome.dryRun ? payloadOf(outcome) : [];
  const isPlainEnough = isBrief && /^(saved|accepted|declined)$/.test(standingOf(outcome));
  const title = (
    <>
      <span className="grow">{stepOf(outcome, language, intended)}</span>
      <Badge tone={account.tone}>{account.label}</Badge>
    </>
  );
  return (
    <div className="outcome">
      <Folded title={title}>
        <Lines lines={outcomeLines({ ...outcome, next: undefined, ticket: undefined })} />
      </Folded>
      {account.told.length > 0 && !isPlainEnough && (
        <AccountView account={isBrief ? { ...account, quote: undefined, next: undefined } : account}>
          {wouldSend.length > 0 && <Fields fields={wouldSend} />}
        </AccountView>
      )}
    </div>
  );
}

/** What happened, the site's own message, and what to do. */
export function AccountView({ account: { told, quote, next }, children }: { account: Account; children?: ReactNode }) {
  return (
    <div className="account stack">
      <p>{paragraphOf(told, useLanguage())}</p>
      {quote && (
        <>
          <p>{quote.lead}</p>
          <blockquote>{quote.text}</blockquote>
        </>
      )}
      {children}
      {next && <p className="next">{next}</p>}
    </div>
  );
}

/** The values of the requests that an action's page tried to send, and that were kept back. */
export const payloadOf = ({ facts = [] }: Partial<Outcome>): FieldValue[] =>
  factsOfKind(facts, 'withheld').flatMap(({ write, fields }) => (write ? fields : []));

export function Fields({ fields }: { fields: FieldValue[] }) {
  const { emptyValue } = useCommonWords();
  return (
    <dl className="fields">
      {fields.map(({ name, value }, at) => (
        <div key={at}>
          <dt>{name}</dt>
          <dd>{value || <span className="quiet">{emptyValue}</span>}</dd>
        </div>
      ))}
    </dl>
  );
}
