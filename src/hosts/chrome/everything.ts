// All that the extension has stored: its local storage, and every database of its origin.
import { deleteDB, openDB } from 'idb';
import { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { withoutKeys } from '../../guardrails/credentials.ts';
import { toBase64 } from '../../text/base64.ts';
import { heldBatches } from './batches.ts';
import { config, pairing, secrets } from './settings.ts';

const ERASE_MS = 20_000;

const databaseNames = async () => (await indexedDB.databases()).flatMap(({ name }) => name ?? []);

/** JSON has no form for bytes, such as those of a batch's file. */
const withBytes = (_key: string, value: unknown) => (value instanceof Uint8Array ? { base64: toBase64(value) } : value);

/** One JSON document. What is stored goes in as it is, also where this version cannot use it. */
export async function exportEverything({ withKeys }: { withKeys: boolean }): Promise<string> {
  const storage = await chrome.storage.local.get();
  if (!withKeys) {
    const hide = (key: string, replacer: typeof withoutKeys) => {
      if (key in storage) storage[key] = JSON.parse(JSON.stringify(storage[key], replacer));
    };
    hide(config.key, withoutKeys);
    hide(secrets.key, (key, value) => (key === 'value' ? '…' : value));
    hide(pairing.key, (key, value) => (key === 'key' ? '…' : value));
  }
  const databases = Object.fromEntries(
    await Promise.all((await databaseNames()).map(async (name) => [name, await readDatabase(name)])),
  );
  const time = new Date().toISOString();
  return JSON.stringify({ format: 'surefoot-export', version: 1, time, withKeys, storage, databases }, withBytes);
}

async function readDatabase(name: string) {
  const db = await openDB(name);
  const readStore = async (storeName: string) => {
    const { store } = db.transaction(storeName);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return [storeName, keys.map((key, at) => ({ key, value: values[at] }))];
  };
  try {
    return {
      version: db.version,
      stores: Object.fromEntries(await Promise.all([...db.objectStoreNames].map(readStore))),
    };
  } finally {
    db.close();
  }
}

export const batchInTheWay = (): SurefootError =>
  new SurefootError('refused', 'a batch is running, so nothing was changed', { cause: 'batch-in-the-way' });

export async function eraseEverything(): Promise<void> {
  if ((await heldBatches()).length > 0) throw batchInTheWay();
  await chrome.storage.local.clear();
  // An open panel still has its chat in memory, and a task there would go on writing.
  for (const view of chrome.extension.getViews()) if (view !== window) view.location.reload();
  await new Deadline(ERASE_MS).race(
    Promise.all((await databaseNames()).map((name) => deleteDB(name))),
    () => new SurefootError('timeout', 'some data is still in use', { cause: 'data-in-use' }),
  );
}
