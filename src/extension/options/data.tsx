import { Download, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Cell } from '../../hosts/chrome/cell.ts';
import { eraseEverything, exportEverything } from '../../hosts/chrome/everything.ts';
import { download } from '../../hosts/chrome/files.ts';
import { type Contents, contentsOf, type Imported } from '../../hosts/chrome/import/index.ts';
import { Button } from '../components/button.tsx';
import { Confirm } from '../components/dialog.tsx';
import { Checkbox } from '../components/fields.tsx';
import { FileButton } from '../components/file-button.tsx';
import { Failure, Notice } from '../components/notice.tsx';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { ImportQuestion, ImportResult } from './import.tsx';
import { useWords } from './words.ts';

/** How often this page has changed all that is stored at once, and how it last did. */
export const renewals = new Cell<{ count: number; by?: 'erasure' | 'import' }>({ count: 0 });

const renew = (by: 'erasure' | 'import') => renewals.set({ count: renewals.get().count + 1, by });
const erase = () => eraseEverything().then(() => renew('erasure'));

export function Data() {
  const words = useWords().data;
  const isErased = useCell(renewals).by === 'erasure';
  const [withKeys, setWithKeys] = useState(false);
  const [isAsking, setIsAsking] = useState(false);
  const { run, isPending, error } = useAction(async () =>
    download(await exportEverything({ withKeys }), 'surefoot-export.json'),
  );
  const [offered, setOffered] = useState<Contents>();
  const [imported, setImported] = useState<Imported>();
  const reading = useAction(async (file: File) => {
    setImported(undefined);
    setOffered(await contentsOf(file));
  });
  const onImported = (result: Imported) => {
    setOffered(undefined);
    setImported(result);
    renew('import');
  };
  return (
    <>
      <Checkbox {...words.withKeys} isSelected={withKeys} onChange={setWithKeys} />
      <div className="row">
        <Button icon={Download} isPending={isPending} onPress={() => run()}>
          {words.export}
        </Button>
        <FileButton onChoose={reading.run}>{words.import}</FileButton>
        <Button icon={Trash2} look="danger" onPress={() => setIsAsking(true)}>
          {words.erase}
        </Button>
      </div>
      <Failure error={error ?? reading.error} />
      {imported && !isErased && <ImportResult {...imported} />}
      {offered && <ImportQuestion contents={offered} onDone={onImported} onClose={() => setOffered(undefined)} />}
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
