// By itself, a module that no <modules> lists would not find its siblings, and the root's pom is protected. So it is
// built through a pom outside the workspace that lists both it and the root.
import { createHash } from 'node:crypto';
import { join, relative } from 'node:path';
import { replaceFile } from '../../../system/files.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** Maven's options to build the module in the real folder `module`, with its dependencies. */
export function aggregatorOptions(module: string, workspace: Workspace): string[] {
  const folder = workspace.cache();
  const pom = join(folder, `aggregate-${createHash('sha256').update(module).digest('hex').slice(0, 12)}.xml`);
  const listed = [workspace.root, module].map((path) =>
    relative(folder, path).replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
  );
  // Sandboxed programs can write in the cache, and may have left a symbolic link under this name.
  replaceFile(
    pom,
    `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>surefoot</groupId>
  <artifactId>aggregate</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <modules>${listed.map((path) => `<module>${path}</module>`).join('')}</modules>
</project>
`,
  );
  return ['-f', pom, '-pl', relative(folder, module), '-am'];
}
