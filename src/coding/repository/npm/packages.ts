// The packages of an npm repository: the root, its workspaces, and those that should be among them.
import { posix } from 'node:path';
import { parseDocument } from 'yaml';
import { quote } from '../../../text/text.ts';
import { errorAt, type Finding } from '../../findings.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { catchMalformed, type Json, Malformed, manifestText, readJsonManifest } from '../manifest.ts';
import { foldersWith, type Module, SAMPLES } from '../module.ts';
import { matcherOfAll } from './globs.ts';

export interface Package {
  module: Module;
  /** Undefined if the manifest cannot be read. */
  json: Json | undefined;
}

const PNPM = 'pnpm-workspace.yaml';
const DEPENDENCIES = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

export const dependenciesIn = (json: Json | undefined) => DEPENDENCIES.flatMap((field) => json?.keys(field) ?? []);

/** The root comes first. Without workspaces it is the only one, whatever other package.json files there are. */
export function packagesOf(workspace: Workspace, files: string[], faults: Finding[]): Package[] {
  const root = readJsonManifest(workspace, 'package.json');
  const packageOf = (path: string, json: Json | undefined, registration: Module['registration']): Package => ({
    module: { name: json?.text('name') ?? posix.basename(path), path, kind: 'npm', registration },
    json,
  });
  const packages = [packageOf('.', root, 'registered')];
  const { globs, ...place } = files.includes(PNPM)
    ? { globs: pnpmGlobs(workspace), path: PNPM, line: 1 }
    : {
        globs: [...root.texts('workspaces'), ...root.texts('workspaces', 'packages')],
        path: root.path,
        line: root.line('workspaces'),
      };
  if (globs.length === 0) return packages;

  const folders = foldersWith('package.json', files).filter((folder) => folder !== '.');
  const isListed = matcherOfAll(globs);
  const isExcluded = matcherOfAll(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  for (const folder of folders) {
    if (!isListed(folder) && (isExcluded(folder) || SAMPLES.test(`${folder}/`))) continue;
    const path = `${folder}/package.json`;
    const json = catchMalformed(faults, () => readJsonManifest(workspace, path));
    if (isListed(folder)) packages.push(packageOf(folder, json, 'registered'));
    // A package.json with no name is no package: it only sets the module type of its folder.
    else if (json?.text('name')) {
      packages.push(packageOf(folder, json, 'unregistered'));
      faults.push(errorAt(path, 1, 'no entry of the workspaces takes in this package'));
    }
  }
  for (const glob of globs) {
    if (/^(!|\.\/?$)/.test(glob) || folders.some(matcherOfAll([glob]))) continue;
    const severity = glob.includes('*') ? 'warning' : 'error';
    faults.push({
      severity,
      ...place,
      message: `the workspace ${quote(glob, 100)} is listed, but has no package.json`,
    });
  }
  return packages;
}

function pnpmGlobs(workspace: Workspace): string[] {
  const document = parseDocument(manifestText(workspace, PNPM));
  const [error] = document.errors;
  if (error) throw new Malformed(PNPM, error.linePos?.[0].line ?? 1, `not valid YAML: ${error.code}`);
  return [document.toJS()?.packages].flat().filter((glob) => typeof glob === 'string');
}
