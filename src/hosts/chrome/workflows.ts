// Workflows, in a database of their own. Each is kept as the text of its file.
import type { DBSchema } from 'idb';
import { noWorkflow, parseWorkflow, textToStore, type WorkflowStore } from '../../workflows/file.ts';
import { recordedIn } from '../../workflows/learning/recorded.ts';
import type { WorkflowHost } from '../../workflows/tools/host.ts';
import { readChat } from './chats.ts';
import { committed, database } from './database.ts';

interface Schema extends DBSchema {
  /** `old` is the text that this one replaced. */
  workflows: { key: string; value: { text: string; old: string | undefined } };
}

const open = database<Schema>('workflows', (db) => db.createObjectStore('workflows'));

export const workflows: WorkflowStore = {
  names: async () => (await open()).getAllKeys('workflows'),

  async read(name) {
    const stored = await (await open()).get('workflows', name);
    if (!stored) throw noWorkflow(name, await workflows.names());
    return parseWorkflow(stored.text, `the workflow ${name}`, 'Upgrade Surefoot, or import it again.');
  },

  async write(name, workflow) {
    const text = textToStore(workflow, `the workflow ${name}`);
    const transaction = (await open()).transaction('workflows', 'readwrite');
    const { store } = transaction;
    const replace = async () => store.put({ text, old: (await store.get(name))?.text }, name);
    await committed(transaction, replace());
    return name;
  },

  async remove(name) {
    const transaction = (await open()).transaction('workflows', 'readwrite');
    await committed(transaction, transaction.store.delete(name));
  },
};

export const recordedInChat = async (chat: string) => recordedIn(await readChat(chat, { pictures: false }));

export const workflowHost: WorkflowHost = () => ({ store: workflows, recordedIn: recordedInChat });
