// Workflows, in a database of their own. Each is kept as the text of its file.
import type { DBSchema } from 'idb';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { noWorkflow, parseWorkflow, textToStore, type WorkflowStore } from '../../workflows/file.ts';
import { recordedIn } from '../../workflows/learning/recorded.ts';
import type { TypedPassword } from '../../workflows/recording/drafts.ts';
import type { WorkflowHost } from '../../workflows/tools/host.ts';
import type { Workflow } from '../../workflows/workflow.ts';
import { Cell } from './cell.ts';
import { readChat } from './chats.ts';
import { committed, database } from './database.ts';

interface Schema extends DBSchema {
  /** `old` is the text that this one replaced. */
  workflows: { key: string; value: { text: string; old: string | undefined } };
}

export const openWorkflows = database<Schema>('workflows', (db) => db.createObjectStore('workflows'));

/** `name` is that of the stored workflow, or of the file. */
export function workflowIn(text: string, name: string): Workflow {
  try {
    return parseWorkflow(text, name);
  } catch (error) {
    throw new SurefootError('usage', messageOf(error), { cause: 'workflow-unreadable', about: { name } });
  }
}

export const workflows: WorkflowStore = {
  names: async () => (await openWorkflows()).getAllKeys('workflows'),

  async read(name) {
    const stored = await (await openWorkflows()).get('workflows', name);
    if (!stored) throw noWorkflow(name, await workflows.names());
    return workflowIn(stored.text, name);
  },

  async write(name, workflow) {
    const text = textToStore(workflow, `the workflow ${name}`);
    const transaction = (await openWorkflows()).transaction('workflows', 'readwrite');
    const { store } = transaction;
    const replace = async () => store.put({ text, old: (await store.get(name))?.text }, name);
    await committed(transaction, replace());
    return name;
  },

  async remove(name) {
    const transaction = (await openWorkflows()).transaction('workflows', 'readwrite');
    await committed(transaction, transaction.store.delete(name));
  },
};

export const recordedInChat = async (chat: string) => recordedIn(await readChat(chat, { pictures: false }));

/** Those of the last recording. They are only in memory, until the user says to keep them. */
export const typedPasswords = new Cell<TypedPassword[]>([]);

export const workflowHost: WorkflowHost = () => ({
  store: workflows,
  recordedIn: recordedInChat,
  onPasswords: typedPasswords.set,
});
