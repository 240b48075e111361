import { X } from 'lucide-react';
import { IconButton } from '../components/button.tsx';
import { useKnownCause } from '../components/explain.ts';
import { Notice } from '../components/notice.tsx';
import { useCommonWords } from '../components/words.ts';
import { useCell } from '../use-cell.ts';
import { wasCancelled } from './work.ts';

/** Says why the work stopped, after Cancel on Chrome's debugging bar. */
export function Cancellation() {
  const [cause, next] = useKnownCause()('debugging-cancelled') ?? [];
  const { close } = useCommonWords();
  if (!useCell(wasCancelled)) return null;
  return (
    <aside className="cancellation">
      <Notice tone="warn">
        <p>{cause}</p>
        <p>{next}</p>
      </Notice>
      <IconButton icon={X} label={close} onPress={() => wasCancelled.set(false)} />
    </aside>
  );
}
