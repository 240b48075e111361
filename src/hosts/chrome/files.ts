// An extension has no folders. What it saves goes to the user's downloads.
import { SurefootError } from '../../contracts/errors.ts';
import type { FilesPort } from '../../contracts/ports.ts';

const KEEP_MS = 60_000;

export function download(content: Uint8Array | string, name: string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

const refuse = () =>
  Promise.reject(
    new SurefootError('refused', 'the extension cannot read the files of this computer', {
      next: 'The user can choose the file in the page.',
    }),
  );

export const files: FilesPort = {
  readable: refuse,
  folder: refuse,
  read: refuse,
  readText: refuse,
  writable: async (path) => path,
  async save(content, name) {
    download(content, name);
    return `${name} in the browser's downloads`;
  },
};
