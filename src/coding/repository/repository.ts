import type { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { withCrates } from './cargo.ts';
import { mavenRepository } from './maven/maven.ts';
import type { Repository } from './module.ts';
import { npmRepository } from './npm/npm.ts';

/** The first adapter whose manifest is at the root applies. */
const ADAPTERS = [
  { manifest: 'pom.xml', read: mavenRepository },
  { manifest: 'package.json', read: npmRepository },
];

export const isRepository = (workspace: Workspace) => ADAPTERS.some(({ manifest }) => workspace.has(manifest));

/** Reads the repository afresh from the disk. */
export async function repositoryOf(workspace: Workspace, deadline: Deadline): Promise<Repository> {
  const adapter = ADAPTERS.find(({ manifest }) => workspace.has(manifest));
  if (!adapter) {
    throw new SurefootError('failed', 'the workspace has no package.json or pom.xml at its root', {
      next: 'Work from the root of an npm or Maven repository.',
    });
  }
  return withCrates(workspace, adapter.read({ workspace, deadline }, await workspace.list(deadline)));
}
