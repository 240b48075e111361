import { FlaskConical } from 'lucide-react';
import { Button } from '../components/button.tsx';
import type { RunChoices } from './running.ts';
import { useWords } from './words.ts';

const TRIAL_ROWS = 3;

/** Sends the first few of the rows that are `due`, and always leaves some. */
export function TrialButton({
  due,
  isDisabled,
  onRun,
}: {
  due: number;
  isDisabled: boolean;
  onRun(choices: RunChoices): void;
}) {
  const words = useWords();
  if (due < 2) return null;
  const limit = due > TRIAL_ROWS ? TRIAL_ROWS : 1;
  return (
    <Button icon={FlaskConical} isDisabled={isDisabled} onPress={() => onRun({ limit })}>
      {words.tryRows(limit)}
    </Button>
  );
}
