// A screen for a headed browser: Xvfb on Linux, and elsewhere the machine's own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import which from 'which';

export const lacksDisplay = process.platform === 'linux' && !process.env.CI && !which.sync('Xvfb', { nothrow: true });

export async function startDisplay() {
  if (process.platform !== 'linux') return { env: {}, close: async () => undefined };
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x1000x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(server, 'spawn');
  const [number] = await once(server.stdout, 'data');
  return {
    env: { DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: '' },
    close: () => Promise.all([once(server, 'exit'), server.kill()]),
  };
}
