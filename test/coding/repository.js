// Short forms of what the repository tools answer.
import { realpathSync } from 'node:fs';
import { consistency } from '../../src/coding/repository/consistency.ts';
import { Workspace } from '../../src/coding/workspace/workspace.ts';
import { Deadline } from '../../src/contracts/deadline.ts';

export const edgesOf = ({ data }) => Object.fromEntries(data.modules.map(({ path, dependsOn }) => [path, dependsOn]));

export const locationsOf = (findings) => findings.map(({ severity, path, line }) => `${severity} ${path}:${line}`);

export async function consistencyOf({ root, home }) {
  const workspace = new Workspace(realpathSync(root), { home, folder: home });
  return locationsOf(await consistency({ workspace, deadline: new Deadline(30_000) }));
}
