// The files that the chat's tasks may upload. They are kept in memory alone, until they are removed or the chat is left.
import { SurefootError } from '../../contracts/errors.ts';
import { Cell } from '../../hosts/chrome/cell.ts';
import { quote } from '../../text/text.ts';

/** For all of a chat's files together. They reach a page as text, in one message of the protocol. */
export const MAX_ATTACHED_MB = 20;

export const attached = new Cell<File[]>([]);

export const detach = (name: string): void => attached.set(attached.get().filter((file) => file.name !== name));

/** A file takes the place of one with its name. Either all are attached, or none. */
export async function attach(chosen: File[]): Promise<void> {
  const byName = (files: File[]) => [...new Map(files.map((file) => [file.name, file])).values()];
  const bytes = byName([...attached.get(), ...chosen]).reduce((sum, { size }) => sum + size, 0);
  if (bytes > MAX_ATTACHED_MB * 1e6) {
    throw new SurefootError('usage', `attached files may take ${MAX_ATTACHED_MB} MB in all`, {
      cause: 'attachments-too-large',
      about: { megabytes: MAX_ATTACHED_MB },
    });
  }
  const copies = await Promise.all(chosen.map(copyOf));
  attached.set(byName([...attached.get(), ...copies]));
}

/** What is uploaded is what was attached, even if the file on the disk changes meanwhile. */
async function copyOf(file: File): Promise<File> {
  const { name, type, lastModified } = file;
  const bytes = await file.arrayBuffer().catch(() => {
    throw new SurefootError('usage', `cannot read ${quote(name)}`, { cause: 'attachment-unreadable', about: { name } });
  });
  return new File([bytes], name, { type, lastModified });
}
