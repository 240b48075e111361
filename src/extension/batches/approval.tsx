import { sitesOf } from '../../workflows/workflow.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { useCommonWords } from '../components/words.ts';
import { Mismatches } from './notices.tsx';
import type { PanelProposal } from './running.ts';
import { useWords } from './words.ts';

/** The one approval of a whole batch. */
export function BatchApproval({ terms, plan, due, isTrial, answer }: PanelProposal) {
  const words = useWords().approval;
  const { cancel } = useCommonWords();
  const facts = [
    [words.workflow, terms.workflow],
    [words.sites, sitesOf(plan.workflow).join(', ') || words.sitesOfRows],
    [words.file, terms.file.name],
    [words.rows, due],
  ];
  return (
    <Dialog title={words.title} onClose={() => answer(false)}>
      <dl className="pairs">
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {isTrial && <p>{words.trial}</p>}
      <Mismatches plan={plan} />
      <p className="quiet">{words.covers}</p>
      <div className="row dialog-buttons">
        <Button onPress={() => answer(false)}>{cancel}</Button>
        <Button look="primary" onPress={() => answer(true)}>
          {words.approve}
        </Button>
      </div>
    </Dialog>
  );
}
