import { Paperclip, X } from 'lucide-react';
import { FileTrigger } from 'react-aria-components';
import { IconButton } from '../components/button.tsx';
import { useCell } from '../use-cell.ts';
import { attached, detach, MAX_ATTACHED_MB } from './attached.ts';
import { useWords } from './composer-words.ts';

export function AttachButton({ isDisabled, onChoose }: { isDisabled: boolean; onChoose(files: File[]): void }) {
  const words = useWords();
  return (
    <FileTrigger allowsMultiple onSelect={(files) => files && onChoose([...files])}>
      <IconButton icon={Paperclip} label={words.attach(MAX_ATTACHED_MB)} isDisabled={isDisabled} />
    </FileTrigger>
  );
}

export function Attachments({ isDisabled }: { isDisabled: boolean }) {
  const words = useWords();
  const files = useCell(attached);
  if (files.length === 0) return null;
  return (
    <div className="stack tight">
      <ul className="attachments">
        {files.map(({ name }) => (
          <li key={name} className="strip">
            <Paperclip />
            <span className="clipped grow">{name}</span>
            <IconButton icon={X} label={words.detach(name)} isDisabled={isDisabled} onPress={() => detach(name)} />
          </li>
        ))}
      </ul>
      <p className="quiet">{words.aboutAttached}</p>
    </div>
  );
}
