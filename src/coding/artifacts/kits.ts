import type { Workspace } from '../workspace/workspace.ts';
import type { Kit } from './kit.ts';
import { MAVEN } from './maven/index.ts';
import { NPM } from './npm/index.ts';

/** Each kit by the manifest that marks its folders. The first manifest that exists decides. */
const KITS: Record<string, Kit> = { 'pom.xml': MAVEN, 'package.json': NPM };

/** A folder with no manifest gets the TypeScript kit. */
export function kitOf(workspace: Workspace, folder = '.'): Kit {
  return Object.entries(KITS).find(([marker]) => workspace.has(`${folder}/${marker}`))?.[1] ?? NPM;
}
