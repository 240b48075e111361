// Where the user's own browsers keep their profiles.
import { homedir } from 'node:os';
import { join } from 'node:path';

const FOLDERS = {
  darwin: ['Google/Chrome', 'Google/Chrome Beta', 'Google/Chrome Dev', 'Chromium', 'Microsoft Edge'],
  win32: ['Google/Chrome', 'Google/Chrome Beta', 'Google/Chrome Dev', 'Chromium', 'Microsoft/Edge'],
  linux: ['google-chrome', 'google-chrome-beta', 'google-chrome-unstable', 'chromium', 'microsoft-edge'],
};

/** Whether they exist or not. */
export function userDataFolders(env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME ?? homedir();
  if (process.platform === 'darwin')
    return FOLDERS.darwin.map((name) => join(home, 'Library/Application Support', name));
  if (process.platform === 'win32')
    return FOLDERS.win32.map((name) => join(env.LOCALAPPDATA ?? home, name, 'User Data'));
  return FOLDERS.linux.map((name) => join(env.XDG_CONFIG_HOME || join(home, '.config'), name));
}
