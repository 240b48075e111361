// A workflow whose name is taken by another comes in under a name beside it.
import { z } from 'zod';
import { committed } from '../database.ts';
import { openWorkflows } from '../workflows.ts';
import { type Export, rowsOf } from './file.ts';
import { nameThat } from './names.ts';

/** Its text is taken as it is, and is checked whenever it is read. */
export const workflowsIn = (found: Export) =>
  rowsOf(found, 'workflows', 'workflows', z.object({ text: z.string(), old: z.string().optional() }));

/** `names` has, by each name in the file, the name that the workflow has here. */
export async function mergeWorkflows(
  given: ReturnType<typeof workflowsIn>,
): Promise<{ count: number; names: Map<string, string> }> {
  const transaction = (await openWorkflows()).transaction('workflows', 'readwrite');
  const { store } = transaction;
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  const texts = new Map(keys.map((key, at) => [key, values[at]?.text]));
  const names = new Map<string, string>();
  const writes = given.flatMap(({ key, value: { text, old } }) => {
    const name = nameThat((candidate) => (texts.get(candidate) ?? text) === text, key);
    names.set(key, name);
    if (texts.has(name)) return [];
    texts.set(name, text);
    return store.add({ text, old }, name);
  });
  await committed(transaction, ...writes);
  return { count: writes.length, names };
}
