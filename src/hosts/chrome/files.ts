// An extension has no folders. What it saves goes to the user's downloads.
import { SurefootError } from '../../contracts/errors.ts';
import type { FilesPort } from '../../contracts/ports.ts';
import { quote } from '../../text/text.ts';

const KEEP_MS = 60_000;
const ABSOLUTE = /^(\/(?![\\/])|[a-z]:[\\/])/i;

export const nameOfPath = (path: string) => path.replace(/.*[\\/]/, '');
/** The folder is left out, since it names the user. */
export const inDownloads = (name: string) => `${name} in the browser's downloads`;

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

export const modelsFiles: FilesPort = {
  readable: refuse,
  folder: refuse,
  uploadableFolder: refuse,
  read: refuse,
  readText: refuse,
  writable: async (path) => path,
  // A download takes a name that is free.
  versionOf: async () => undefined,
  async save(content, name) {
    download(content, name);
    return inDownloads(name);
  },
};

/** A path that the user gives may be uploaded. */
export const usersFiles: FilesPort = {
  ...modelsFiles,
  async readable(path) {
    if (!(await chrome.extension.isAllowedFileSchemeAccess())) {
      throw new SurefootError('refused', 'Chrome does not let Surefoot read the files of this computer', {
        cause: 'no-file-access',
        next: 'The user can allow access to file URLs in the details of the extension.',
      });
    }
    // Chrome would give the page an empty file in place of a missing one.
    if (ABSOLUTE.test(path) && (await isFile(path))) return path;
    throw new SurefootError('usage', `cannot read ${quote(path)}: there is no such file`, {
      next: 'Give its whole path.',
    });
  },
};

async function isFile(path: string): Promise<boolean> {
  const parts = path.split(/[\\/]/).filter(Boolean);
  const url = `file:///${parts.map(encodeURIComponent).join('/').replace('%3A', ':')}`;
  const response = await fetch(url).catch(() => undefined);
  await response?.body?.cancel();
  return response?.ok === true;
}
