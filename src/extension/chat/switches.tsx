import { Switch } from 'react-aria-components';
import type { TaskTerms } from '../../agent/events.ts';
import { config, switches } from '../../hosts/chrome/settings.ts';
import { Failure } from '../components/notice.tsx';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { useWords } from './composer-words.ts';

type Restraint = TaskTerms['restraint'];

const turn = (restraint: Restraint) => switches.update((now) => ({ ...now, restraint }));

/** The options can make everything read-only, which no switch here undoes. */
function useRestraint(): { restraint: Restraint; isFixed: boolean } {
  const { readOnly } = useCell(config);
  const { restraint } = useCell(switches);
  return { restraint: readOnly ? 'read-only' : restraint, isFixed: readOnly };
}

/** One at most is on. A task keeps the one that it began with. */
export function Switches({ isRunning }: { isRunning: boolean }) {
  const words = useWords();
  const { restraint, isFixed } = useRestraint();
  const { run, error } = useAction(turn);
  return (
    <>
      <div className="row">
        {(['read-only', 'dry-run'] as const).map((each) => (
          <Switch
            key={each}
            className="switch"
            isSelected={restraint === each}
            isDisabled={isRunning || isFixed}
            onChange={(isOn) => run(isOn ? each : undefined)}
          >
            <span className="track" />
            {words.restraints[each]}
          </Switch>
        ))}
      </div>
      <p className="quiet" role="status" hidden={!restraint}>
        {restraint && words.meanings[restraint]} {isFixed && words.setInOptions}
      </p>
      <Failure error={error} />
    </>
  );
}
