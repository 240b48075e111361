// Where state lives. The thin client loads this on every command, so it imports next to nothing.
import { join, resolve } from 'node:path';

export const SESSION_NAME = /^\w[\w.-]{0,63}$/;

export function homeFolder(env: NodeJS.ProcessEnv): string {
  if (env.SUREFOOT_HOME) return resolve(env.SUREFOOT_HOME);
  const user = env.HOME || process.getBuiltinModule('node:os').homedir();
  if (process.platform === 'win32') return join(env.LOCALAPPDATA || join(user, 'AppData', 'Local'), 'surefoot');
  if (process.platform === 'darwin') return join(user, 'Library', 'Application Support', 'surefoot');
  return join(env.XDG_STATE_HOME || join(user, '.local', 'state'), 'surefoot');
}

export function sessionFolder(home: string, session: string): string {
  return join(home, 'sessions', session);
}
