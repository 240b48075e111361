import type { Workspace } from '../workspace/workspace.ts';
import type { Kit } from './kit.ts';
import { MAVEN } from './maven/index.ts';
import { NPM } from './npm/index.ts';

/** By the file that marks a folder as theirs. The first that is there counts. */
const KITS: Record<string, Kit> = { 'pom.xml': MAVEN, 'package.json': NPM };

/** A plain folder gets TypeScript. */
export function kitOf(workspace: Workspace, folder = '.'): Kit {
  return Object.entries(KITS).find(([marker]) => workspace.has(`${folder}/${marker}`))?.[1] ?? NPM;
}
