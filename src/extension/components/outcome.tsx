import { Check, X } from 'lucide-react';
import { listsOf } from '../../contracts/fact-lines.ts';
import { factsOfKind } from '../../contracts/facts.ts';
import type { Outcome } from '../../contracts/verdicts.ts';
import { VerdictBadge } from './badge.tsx';
import { useExplain, useKnownCause } from './explain.ts';
import { Folded } from './folded.tsx';
import './outcome.css';

const MARKS: Record<string, string> = { '+': 'good', '-': 'bad', '~': 'info' };

/** One action: its verdict, what went wrong and what was checked, with the rest of its evidence folded away. */
export function OutcomeView({ outcome }: { outcome: Outcome }) {
  const { verdict, summary, checks, details, events, notes, pending, changes, snapshot = [] } = outcome;
  const knownCause = useKnownCause();
  const failures = factsOfKind(outcome.facts, 'obstacle', 'error');
  const [cause] = useExplain()({ message: summary, cause: factsOfKind(failures, 'obstacle')[0]?.cause });
  const [, advice] = failures.map((failure) => knownCause(failure.cause)).find(Boolean) ?? [];
  const problems = listsOf(
    outcome.facts.map((fact) =>
      fact.kind === 'error' ? { ...fact, message: knownCause(fact.cause)?.[0] ?? fact.message } : fact,
    ),
  ).problems;
  const asked = checks.filter(({ readBack, holds }) => !readBack || !holds);
  const rest = [
    ...details,
    ...checks.filter((check) => !asked.includes(check)).map(({ actual }) => `= ${actual}`),
    ...events,
    ...notes,
    ...pending.map((work) => `… ${work}`),
    ...changes,
    ...snapshot,
  ];
  return (
    <div className="outcome">
      <Folded
        title={
          <>
            <span className="grow">{cause.replace(/[.。]$/, '')}</span>
            <VerdictBadge verdict={verdict} />
          </>
        }
      >
        {rest.length > 0 && <Lines lines={rest} />}
      </Folded>
      {(problems.length + asked.length > 0 || advice) && (
        <ul className="checks">
          {[...new Set(problems)].map((problem) => (
            <Finding key={problem} holds={false} text={problem} />
          ))}
          {asked.map(({ expected, actual, holds }) => (
            <Finding key={expected} holds={holds} text={`${expected}: ${actual}`} />
          ))}
          {advice && <li className="quiet">{advice}</li>}
        </ul>
      )}
    </div>
  );
}

export function Finding({ holds, text }: { holds: boolean; text: string }) {
  return (
    <li className={holds ? 'good' : 'bad'}>
      {holds ? <Check /> : <X />}
      <span>{text}</span>
    </li>
  );
}

/** Lines of a reply, as the model got them. */
export function Lines({ lines }: { lines: string[] }) {
  return (
    <pre className="lines">
      {lines.map((line, at) => (
        <span key={at} className={MARKS[line.charAt(0)]}>{`${line}\n`}</span>
      ))}
    </pre>
  );
}
