// Workflows, a file each in the home's `workflows`.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PRIVATE, replaceFile } from '../../system/files.ts';
import { MEND, noWorkflow, textToStore, type WorkflowStore } from '../../workflows/file.ts';
import { recordedIn } from '../../workflows/learning/recorded.ts';
import type { WorkflowHost } from '../../workflows/tools/host.ts';
import { workflowSchema } from '../../workflows/workflow.ts';
import { Chats } from './chats.ts';
import { homeFolder } from './home.ts';
import { StoredFile } from './stored.ts';

export const workflowHost: WorkflowHost = (env) => ({
  store: workflowsIn(homeFolder(env)),
  async recordedIn(chat) {
    const chats = new Chats(homeFolder(env));
    return recordedIn(await chats.read(chats.resolve(chat), { pictures: false }));
  },
});

export function workflowsIn(home: string): WorkflowStore {
  const folder = join(home, 'workflows');
  const fileAt = (path: string) => new StoredFile(path, workflowSchema, MEND);
  const pathOf = (name: string) => join(folder, `${name}.json`);
  const names = () =>
    (existsSync(folder) ? readdirSync(folder) : []).flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []).sort();
  const existing = (name: string) => {
    if (names().includes(name)) return pathOf(name);
    throw noWorkflow(name, names());
  };
  return {
    names: async () => names(),
    read: async (name) => fileAt(existing(name)).read(),
    remove: async (name) => rmSync(existing(name)),
    async write(name, workflow) {
      const path = pathOf(name);
      const text = textToStore(workflow, path);
      if (existsSync(path)) replaceFile(`${path}.old`, readFileSync(path), PRIVATE);
      fileAt(path).rewrite(() => text);
      return path;
    },
  };
}
