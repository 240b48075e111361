import { Repeat, Trash2 } from 'lucide-react';
import { useCallback, useState } from 'react';
import { readTrial, removeTrial } from '../../hosts/chrome/trials.ts';
import { IconButton } from '../components/button.tsx';
import { Confirm } from '../components/dialog.tsx';
import { Busy, Failure, Notice } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { Time } from '../components/time.tsx';
import { useCommonWords } from '../components/words.ts';
import { route } from '../shell/route.ts';
import { useLoaded } from '../use-action.ts';
import { GivenValues } from '../workflows/values.tsx';
import { TrialResult } from './trial-result.tsx';
import { useWords } from './words.ts';

const toList = () => route.set({ tab: 'runs' });

/** One run of a workflow, as it is stored. */
export function PastTrial({ id }: { id: string }) {
  const words = useWords();
  const common = useCommonWords();
  const { result: trial, error, isPending } = useLoaded(useCallback(() => readTrial(id), [id]));
  const [isDoomed, setIsDoomed] = useState(false);
  const actions = trial && (
    <>
      <IconButton
        icon={Repeat}
        label={words.openWorkflow}
        onPress={() => route.set({ tab: 'workflows', name: trial.workflow })}
      />
      <IconButton icon={Trash2} label={words.remove} onPress={() => setIsDoomed(true)} />
    </>
  );
  return (
    <Screen title={trial?.workflow ?? words.title} onBack={toList} actions={actions}>
      {isPending && <Busy />}
      <Failure error={error} />
      {!isPending && !error && !trial && <Notice tone="warn">{words.gone}</Notice>}
      {trial && (
        <>
          <p className="quiet">
            <Time at={trial.at} />
          </p>
          <GivenValues values={trial.values} />
          <TrialResult trial={trial} />
        </>
      )}
      {isDoomed && (
        <Confirm
          title={words.removeTitle}
          confirmLabel={common.remove}
          onConfirm={() => removeTrial(id).then(toList)}
          onClose={() => setIsDoomed(false)}
        >
          {words.removeText}
        </Confirm>
      )}
    </Screen>
  );
}
