// The TypeScript projects of a package, and the command that builds each.
import { posix } from 'node:path';
import type { Workspace } from '../../workspace/workspace.ts';
import { catchMalformed, readJsonManifest } from '../manifest.ts';
import { asOperand, foldersWith, SAMPLES, type ShellCommand, upwardFrom } from '../module.ts';

/** The folder's own tsconfig.json, or else those below it that are not just bases for others. */
export function projectsOf(workspace: Workspace, files: string[], folder: string): string[] {
  const own = posix.join(folder, 'tsconfig.json');
  if (files.includes(own)) return [own];
  const packages = foldersWith('package.json', files);
  return files.filter((path) => {
    if (!/(^|\/)tsconfig(\.[\w-]+)?\.json$/.test(path) || SAMPLES.test(posix.relative(folder, path))) return false;
    if (upwardFrom(path).find((each) => packages.includes(each)) !== folder) return false;
    const json = catchMalformed([], () => readJsonManifest(workspace, path));
    return posix.basename(path) === 'tsconfig.json' || !json || (json.at('include') ?? json.at('files')) !== undefined;
  });
}

/** The command that builds a project. If its tsconfig cannot be read, the compiler reports that. */
export function tsc(workspace: Workspace, project: string): ShellCommand {
  const hasReferences = catchMalformed([], () => readJsonManifest(workspace, project))?.keys('references').length;
  return { argv: ['tsc', hasReferences ? '-b' : '-p', asOperand(project), '--pretty', 'false'] };
}
