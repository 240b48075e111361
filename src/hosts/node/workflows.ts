// Workflows, a file each in the home's `workflows`.
import { copyFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SurefootError } from '../../contracts/errors.ts';
import { nearest } from '../../contracts/nearest.ts';
import type { Outcome } from '../../contracts/verdicts.ts';
import type { Recorded } from '../../tools/browser/action.ts';
import type { WorkflowHost } from '../../workflows/tools/host.ts';
import { type Workflow, type WorkflowStore, workflowSchema } from '../../workflows/workflow.ts';
import { Chats } from './chats.ts';
import { homeFolder } from './home.ts';
import { StoredFile } from './stored.ts';

const MEND = 'Mend the file; docs/workflows.md describes it.';

export const workflowHost: WorkflowHost = (env) => ({
  store: workflowsIn(homeFolder(env)),
  async recordedIn(chat) {
    const chats = new Chats(homeFolder(env));
    const events = await chats.read(chats.resolve(chat), { pictures: false });
    return events
      .slice(events.findLastIndex(({ type }) => type === 'start'))
      .flatMap((event) =>
        event.type === 'result' ? [event.result.data.preceding ?? [], event.result.data].flat() : [],
      )
      .flatMap((outcome) => (outcome as Outcome & { recorded?: Recorded }).recorded ?? []);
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
    const [guess] = nearest(name, names(), String, 1);
    throw new SurefootError('usage', `there is no workflow ${name}${guess ? `; did you mean ${guess}?` : ''}`, {
      next: '`surefoot workflow` lists them.',
    });
  };
  return {
    names,
    format,
    read: (name) => fileAt(existing(name)).read(),
    parse: (text, source) => fileAt(source).parse(text),
    remove: (name) => rmSync(existing(name)),
    write(name, workflow) {
      const path = pathOf(name);
      const text = format(workflow);
      fileAt(path).parse(text, 'Nothing was saved.');
      if (existsSync(path)) copyFileSync(path, `${path}.old`);
      fileAt(path).rewrite(() => text);
      return path;
    },
  };
}

/** A step or a parameter to a line, so that the file reads like the commands that made it. */
function format(workflow: Workflow): string {
  const line = (value: unknown) => JSON.stringify(value, null, 1).replace(/\n */g, ' ');
  const block = (value: unknown, indent: string, key?: string): string => {
    if (typeof value !== 'object' || value === null || key === 'sites') return line(value);
    const inner = `${indent}  `;
    const part = (each: unknown, name?: string) =>
      key === 'steps' || key === 'parameters' ? line(each) : block(each, inner, name);
    const lines = Array.isArray(value)
      ? value.map((each) => part(each))
      : Object.entries(value).flatMap(([name, each]) =>
          each === undefined ? [] : `${JSON.stringify(name)}: ${part(each, name)}`,
        );
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    return lines.length > 0 ? `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}` : `${open}${close}`;
  };
  return `${block({ version: 1, ...workflow }, '')}\n`;
}
