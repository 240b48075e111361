// Where a model's files go when its client names no folder.
import { accessSync, constants, existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { causeOf } from '../system/files.ts';
import { isWithin } from '../system/paths.ts';

/** A desktop application starts its servers in `/`, in the user's home, or on Windows among the system's or its own programs. */
export function isPlaceForFiles(folder: string, env: NodeJS.ProcessEnv): boolean {
  try {
    accessSync(folder, constants.W_OK);
    const holdsHome = existsSync(homedir()) && isWithin(realpathSync(folder), realpathSync(homedir()));
    return statSync(folder).isDirectory() && dirname(folder) !== folder && !holdsHome && !isAmongPrograms(folder, env);
  } catch {
    return false;
  }
}

function isAmongPrograms(folder: string, env: NodeJS.ProcessEnv): boolean {
  if (process.platform !== 'win32' || isWithin(tmpdir(), folder)) return false;
  const places = [env.SYSTEMROOT, env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA];
  return places.some((place) => place && isWithin(place, folder));
}

/** Not Downloads itself, since a model may read and upload whatever is in its folder. Nothing, if it cannot be made. */
export function makeDefaultFolder(): string | undefined {
  const downloads = join(homedir(), 'Downloads');
  const folder = join(existsSync(downloads) ? downloads : homedir(), 'Surefoot');
  try {
    mkdirSync(folder, { recursive: true });
    return folder;
  } catch (error) {
    console.error(`note: cannot make ${folder}: ${causeOf(error)}. Name a folder for files with --allow-folder.`);
    return undefined;
  }
}
