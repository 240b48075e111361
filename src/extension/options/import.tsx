import { useState } from 'react';
import { type Contents, type Imported, importContents } from '../../hosts/chrome/import/index.ts';
import { tightens, wideningsIn } from '../../hosts/chrome/import/settings.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Checkbox } from '../components/fields.tsx';
import { Failure, Notice } from '../components/notice.tsx';
import { useCommonWords } from '../components/words.ts';
import { useAction } from '../use-action.ts';
import { useWords } from './import-words.ts';
import { nameInLabel } from './labels.ts';

interface Props {
  contents: Contents;
  onDone(imported: Imported): void;
  onClose(): void;
}

/** Shows what a file holds, before any of it is stored. */
export function ImportQuestion({ contents, onDone, onClose }: Props) {
  const words = useWords();
  const { cancel } = useCommonWords();
  const { settings, chats, workflows, batches } = contents;
  const [widens, setWidens] = useState(false);
  const { run, isPending, error } = useAction(() => importContents(contents, { widens }).then(onDone));
  const widenings = wideningsIn(settings);
  return (
    <Dialog title={words.question} onClose={() => isPending || onClose()}>
      <p>{words.holds({ chats: chats.size, workflows: workflows.length, batches: batches.length })}</p>
      {tightens(settings) && <p>{words.tightens}</p>}
      {settings.lacksKeys && <p>{words.lacksKeys}</p>}
      {widenings.length > 0 && (
        <>
          <Checkbox {...words.widens} isSelected={widens} onChange={setWidens} />
          <ul className="widenings">
            {widenings.map(({ kind, name, site }, at) => (
              <li key={at}>{words.widenings[kind](kind === 'approval' ? (nameInLabel(name) ?? name) : name, site)}</li>
            ))}
          </ul>
        </>
      )}
      <Failure error={error} />
      <div className="row dialog-buttons">
        <Button isDisabled={isPending} onPress={onClose}>
          {cancel}
        </Button>
        <Button look="primary" isPending={isPending} onPress={() => run()}>
          {words.confirm}
        </Button>
      </div>
    </Dialog>
  );
}

export function ImportResult({ renamed, ...counts }: Imported) {
  const words = useWords();
  return (
    <Notice tone="good">
      <p>{Object.values(counts).some(Boolean) ? words.added(counts) : words.nothingNew}</p>
      {renamed.map(([from, to]) => (
        <p key={`${from} ${to}`}>{words.renamed(from, to)}</p>
      ))}
    </Notice>
  );
}
