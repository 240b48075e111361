import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes a plugin into `folder`, under its name. `source` is its entry, in which `tool(id, run, more)` is at hand. */
export function writePlugin(folder, name, source, manifest = {}) {
  const path = join(folder, name);
  const fields = { format: 1, name, version: '1.0.0', description: 'For a test.', entry: 'index.js', ...manifest };
  mkdirSync(path, { recursive: true });
  writeFileSync(join(path, 'plugin.json'), JSON.stringify(fields));
  writeFileSync(
    join(path, 'index.js'),
    `const tool = (id, run, more) =>
      ({ id, description: 'Does it.', parameters: { type: 'object' }, risk: 'act', run, ...more });
    ${source}`,
  );
  return path;
}

/** The source of a plugin whose one tool says `words`. */
export const saying = (id, words) => `export default { tools: [tool('${id}', () => ({ lines: ['${words}'] }))] }`;

export const auditOf = (folder) => readFileSync(join(folder, 'audit.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
