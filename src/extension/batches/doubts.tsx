import { ExternalLink } from 'lucide-react';
import { DECISIONS, type Decision } from '../../batches/journal.ts';
import type { BatchPlan } from '../../batches/plan.ts';
import { doubtsIn } from '../../batches/standing.ts';
import { sitesOf } from '../../workflows/workflow.ts';
import { Button } from '../components/button.tsx';
import { Failure } from '../components/notice.tsx';
import { Pager } from '../components/pager.tsx';
import { useAction } from '../use-action.ts';
import { RowFacts } from './rows.tsx';
import { decideRow } from './running.ts';
import { useWords } from './words.ts';

/** The rows in doubt, one at a time. */
export function Doubts({ name, plan, onDecided }: { name: string; plan: BatchPlan; onDecided(plan: BatchPlan): void }) {
  const words = useWords().doubts;
  const { run, isPending, error } = useAction((row: string, decision: Decision) =>
    decideRow(name, plan, row, decision).then(onDecided),
  );
  const doubts = doubtsIn(plan);
  const [url] = sitesOf(plan.workflow);
  if (doubts.length === 0) return null;
  return (
    <section className="card stack doubts" aria-label={words.title(doubts.length)}>
      <h2>{words.title(doubts.length)}</h2>
      <Pager items={doubts} size={1}>
        {(shown) =>
          shown.map(({ id, ...facts }) => (
            <div key={id} className="stack">
              <RowFacts
                {...facts}
                status="in-doubt"
                reason={plan.journal.stateOf(id).reason}
                parameters={plan.workflow.parameters}
              />
              <div className="stack tight">
                {url && (
                  <Button icon={ExternalLink} look="ghost" onPress={() => chrome.tabs.create({ url })}>
                    {words.toSite}
                  </Button>
                )}
                {DECISIONS.map((decision) => (
                  // The second press of a double click would decide the next row.
                  <Button
                    key={decision}
                    isDisabled={isPending}
                    onClick={({ detail }) => detail > 1 || run(id, decision)}
                  >
                    {words[decision]}
                  </Button>
                ))}
              </div>
            </div>
          ))
        }
      </Pager>
      <Failure error={error} />
    </section>
  );
}
