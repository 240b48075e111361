import { Unplug } from 'lucide-react';
import { watchBoard } from '../../hosts/chrome/bridge/board.ts';
import { pairing } from '../../hosts/chrome/settings.ts';
import { Button } from '../components/button.tsx';
import { Failure, Notice } from '../components/notice.tsx';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { useWords } from './words.ts';
import './bridge.css';

export const board = watchBoard();

export const usePairingChange = () =>
  useAction((part: Partial<ReturnType<typeof pairing.get>>) => pairing.update((now) => ({ ...now, ...part })));

/** Who is connected, and the button that ends it. Shows nothing while nobody is. */
export function Guests() {
  const words = useWords();
  const { guests } = useCell(board);
  const { run, error } = usePairingChange();
  if (guests.length === 0) return null;
  return (
    <aside className="guests">
      <Notice tone="info">
        {guests.map(({ title, folder }) => (
          <div key={title}>
            <p>{words.connected(title)}</p>
            <p className="quiet">{words.from(folder)}</p>
          </div>
        ))}
        <div className="row">
          <Button look="danger" icon={Unplug} onPress={() => run({ isCutOff: true })}>
            {words.cutOff}
          </Button>
        </div>
      </Notice>
      <Failure error={error} />
    </aside>
  );
}
