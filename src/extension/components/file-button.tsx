import { FileUp } from 'lucide-react';
import { FileTrigger } from 'react-aria-components';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import { Button } from './button.tsx';

export function FileButton({ onChoose, children }: { onChoose(file: File): void; children: string }) {
  return (
    <FileTrigger onSelect={(files) => files?.[0] && onChoose(files[0])}>
      <Button icon={FileUp}>{children}</Button>
    </FileTrigger>
  );
}

export async function bytesOfFile(file: File, maxBytes: number): Promise<Uint8Array> {
  if (file.size > maxBytes)
    throw new SurefootError('usage', `${quote(file.name)} is larger than ${Math.round(maxBytes / 1e6)} MB`);
  return new Uint8Array(await file.arrayBuffer());
}
