import type { Outcome } from '../../contracts/verdicts.ts';
import type { StoredTrial } from '../../hosts/chrome/trials.ts';
import { Badge } from '../components/badge.tsx';
import { AccountView, Fields, OutcomeView } from '../components/outcome.tsx';
import { Technical } from '../components/technical.tsx';
import { useLanguage } from '../words.ts';
import { accountOfTrial } from './trial-account.ts';
import { useWords } from './words.ts';

/** What became of one run of a workflow, what it read, and its steps. */
export function TrialResult({ trial }: { trial: StoredTrial }) {
  const words = useWords();
  const account = accountOfTrial(trial, useLanguage());
  const { outcomes = [], attempt, error } = trial.ending ?? {};
  const read = Object.entries(attempt?.read ?? {}).map(([name, value]) => ({ name, value }));
  return (
    <>
      <section className={`ending stack ${account.tone}`} aria-label={account.label} role="status">
        <p>
          <Badge tone={account.tone}>{account.label}</Badge>
        </p>
        <AccountView account={account} />
        <Technical lines={error ? [error.message] : (attempt?.evidence ?? [])} />
      </section>
      {read.length > 0 && (
        <section className="stack tight" aria-label={words.read}>
          <h2>{words.read}</h2>
          <Fields fields={read} />
        </section>
      )}
      <TrialSteps outcomes={outcomes} actions={trial.actions} />
    </>
  );
}

export function TrialSteps({ outcomes, actions = [] }: { outcomes: Outcome[]; actions?: string[] }) {
  const words = useWords();
  if (outcomes.length === 0) return null;
  return (
    <section className="call" aria-label={words.steps}>
      {outcomes.map((outcome, at) => (
        <OutcomeView key={at} outcome={outcome} intended={actions[at]} isBrief />
      ))}
    </section>
  );
}
