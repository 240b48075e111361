import { Download, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Cell } from '../../hosts/chrome/cell.ts';
import { eraseEverything, exportEverything } from '../../hosts/chrome/everything.ts';
import { download } from '../../hosts/chrome/files.ts';
import { Button } from '../components/button.tsx';
import { Confirm } from '../components/dialog.tsx';
import { Checkbox } from '../components/fields.tsx';
import { Failure, Notice } from '../components/notice.tsx';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { useWords } from './words.ts';

/** How often this page has erased everything. */
export const erasures = new Cell(0);

const erase = () => eraseEverything().then(() => erasures.set(erasures.get() + 1));

export function Data() {
  const words = useWords().data;
  const isErased = useCell(erasures) > 0;
  const [withKeys, setWithKeys] = useState(false);
  const [isAsking, setIsAsking] = useState(false);
  const { run, isPending, error } = useAction(async () =>
    download(await exportEverything({ withKeys }), 'surefoot-export.json'),
  );
  return (
    <>
      <Checkbox {...words.withKeys} isSelected={withKeys} onChange={setWithKeys} />
      <div className="row">
        <Button icon={Download} isPending={isPending} onPress={() => run()}>
          {words.export}
        </Button>
        <Button icon={Trash2} look="danger" onPress={() => setIsAsking(true)}>
          {words.erase}
        </Button>
      </div>
      <Failure error={error} />
      {isErased && <Notice tone="good">{words.erased}</Notice>}
      {isAsking && (
        <Confirm
          title={words.question}
          confirmLabel={words.confirmLabel}
          onConfirm={erase}
          onClose={() => setIsAsking(false)}
        >
          {words.warning}
        </Confirm>
      )}
    </>
  );
}
