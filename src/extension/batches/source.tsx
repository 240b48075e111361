import { FileSpreadsheet } from 'lucide-react';
import { useEffect } from 'react';
import type { TableFile } from '../../batches/plan.ts';
import { MAX_TABLE_BYTES, tooMany } from '../../batches/table/sheet.ts';
import { FileButton } from '../components/file-button.tsx';
import { Failure } from '../components/notice.tsx';
import { useAction } from '../use-action.ts';
import { useWords } from './words.ts';

/** Takes a table that is picked, or dropped or pasted anywhere in the panel. */
export function Source({ file, onFile }: { file: TableFile | undefined; onFile(file: TableFile): void }) {
  const words = useWords();
  const { run: take, error } = useAction(async (given: File) => {
    if (given.size > MAX_TABLE_BYTES) throw tooMany(MAX_TABLE_BYTES, 'bytes');
    onFile({ name: given.name, bytes: new Uint8Array(await given.arrayBuffer()) });
  });
  useEffect(() => {
    const listening = new AbortController();
    const receive = (event: Event, data: DataTransfer | null) => {
      const given = data && tableIn(data);
      // A field keeps a paste that is not several lines.
      if (!given || (event.target instanceof HTMLInputElement && !/\n./.test(data.getData('text/plain')))) return;
      event.preventDefault();
      take(given);
    };
    const { signal } = listening;
    addEventListener('paste', (event) => receive(event, event.clipboardData), { signal });
    addEventListener('drop', (event) => receive(event, event.dataTransfer), { signal });
    addEventListener('dragover', (event) => event.preventDefault(), { signal });
    return () => listening.abort();
  });
  return (
    <>
      <div className={file ? 'source row' : 'source stack'}>
        <FileSpreadsheet />
        {file ? <span className="grow clipped">{file.name}</span> : <p>{words.dropText}</p>}
        <FileButton onChoose={take}>{file ? words.change : words.choose}</FileButton>
        {!file && <p className="quiet">{words.formats}</p>}
      </div>
      <Failure error={error} />
    </>
  );
}

/** With its cells, a spreadsheet also copies a picture of them. With a file, a file manager copies its name. */
function tableIn(data: DataTransfer): File | undefined {
  const text = data.getData('text/plain');
  const file = [...data.files].find(({ type }) => !text || !type.startsWith('image/'));
  return file ?? (text.trim() ? new File([text], 'pasted.tsv') : undefined);
}
