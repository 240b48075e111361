import type { ReactNode } from 'react';
import type { RunEnding } from '../../agent/events.ts';
import { adviceIn } from '../../contracts/advice.ts';
import { StatusBadge, TONES } from '../components/badge.tsx';
import { useExplain } from '../components/explain.ts';
import { Finding } from '../components/outcome.tsx';
import { useCommonWords } from '../components/words.ts';
import { useLanguage } from '../words.ts';
import { useWords } from './words.ts';

/** What the evidence says of a run, whatever the model said. */
export function EndingCard({ ending, children }: { ending: RunEnding; children: ReactNode }) {
  const words = useWords();
  const language = useLanguage();
  const { status, reason, proof, next, evidence, doubts, steps, ms, usage } = ending;
  const explained = useExplain()({ message: reason, cause: ending.cause, next: adviceIn(ending) });
  // Otherwise the reason only sums up the doubts, which are listed.
  const hasOwnReason = /^(failed|needs-user)$/.test(status) && (ending.unfinished || doubts.length === 0);
  const tokens = (usage.input + usage.output).toLocaleString(language);
  return (
    <section className={`ending stack ${TONES[status]}`} aria-label={useCommonWords().statuses[status]}>
      <p>
        <StatusBadge status={status} /> {words.meanings[status]}
      </p>
      {proof && <p>{words.proofs[proof]}</p>}
      {status === 'stopped' && next && <p>{words.meanings.unknown}</p>}
      {hasOwnReason && <p>{explained.join(' ')}</p>}
      {evidence.length + doubts.length > 0 && (
        <ul className="checks">
          {[...new Set(doubts)].map((text) => (
            <Finding key={text} holds={false} text={text} />
          ))}
          {[...new Set(evidence)].map((text) => (
            <Finding key={text} holds text={text} />
          ))}
        </ul>
      )}
      <p className="quiet">{words.cost(steps, (ms / 1000).toFixed(1), tokens)}</p>
      {children}
    </section>
  );
}
