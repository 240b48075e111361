// ripgrep, set to see what git sees: hidden files, and nothing that is ignored.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { type Deadline, outOfTime } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { tidy } from '../../text/text.ts';
import { findRipgrep } from '../processes/installed.ts';

const FLAGS = ['--no-config', '--hidden', '--no-require-git', '--no-messages', '--glob=!.git', '--glob=!node_modules'];

export async function ripgrep(
  root: string,
  args: string[],
  deadline: Deadline,
  onLine: (line: string) => void,
): Promise<void> {
  const child = spawn(findRipgrep(root, process.env), [...FLAGS, ...args], {
    cwd: root,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let complaint = '';
  child.stderr.on('data', (text) => {
    complaint = (complaint + text).slice(0, 600);
  });
  createInterface({ input: child.stdout }).on('line', onLine);
  try {
    const [code] = await deadline.race(once(child, 'close'), outOfTime);
    // ripgrep also exits with 2 for an unreadable file, but then it prints no message.
    if (code === 2 && complaint) throw new SurefootError('usage', tidy(complaint.replace(/^rg: /, '')));
  } finally {
    child.kill('SIGKILL');
  }
}
