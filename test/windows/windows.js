// The Node of Windows: the running one there, and elsewhere the one that scripts/install-windows.js has set up in Wine.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buildSync } from 'esbuild';
import { NODE_EXE, RECEIPT, WINE_ENV } from '../../scripts/wine.js';
import { ROOT, replyOf } from '../support/cli.js';

export const IS_REAL = process.platform === 'win32';
export const HAS_WINDOWS = IS_REAL || existsSync(RECEIPT);

/** A path as Windows spells it. Wine shows the whole file system as Z:. */
export const onWindows = (path) => (IS_REAL ? path : `Z:${path.replaceAll('/', '\\')}`);

/** Its programs have `folder` as their current one. */
export async function startWindows(folder) {
  if (!HAS_WINDOWS) throw new Error('There is no Node of Windows here. Run `npm run test:windows`.');
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const relayArgs = [onWindows(join(import.meta.dirname, 'relay.js')), String(server.address().port)];
  const relay = IS_REAL
    ? spawn(process.execPath, relayArgs, { stdio: 'ignore' })
    : spawn('wine', [NODE_EXE, ...relayArgs], { stdio: 'ignore', env: WINE_ENV });
  const ended = once(relay, 'exit');
  const [socket] = await Promise.race([
    once(server, 'connection'),
    ended.then(([exit]) => Promise.reject(new Error(`The Node of Windows exited with ${exit}.`))),
  ]).finally(() => server.close());
  socket.setNoDelay();

  const listeners = [];
  createInterface({ input: socket }).on('line', (line) => {
    const message = JSON.parse(line);
    listeners[message.id](message);
  });
  let scripts = 0;

  const windows = {
    /** Starts Node with `args`. */
    start(args, { env, cwd = onWindows(folder) } = {}) {
      const id = listeners.length;
      const say = (message) => socket.write(`${JSON.stringify({ id, ...message })}\n`);
      const output = { stdout: '', stderr: '' };
      const reply = new Promise((resolve) =>
        listeners.push(({ stream, text, exit }) => {
          if (stream) output[stream] += text;
          else resolve(replyOf({ ...output, exit }));
        }),
      );
      say({ program: { args, cwd, env } });
      return {
        output,
        reply,
        write: (input) => say({ input }),
        end: () => say({ end: true }),
        kill: () => say({ kill: true }),
      };
    },

    /** Starts a module, which may import from `./src`. */
    startScript(contents, options) {
      const outfile = join(folder, `script-${++scripts}.mjs`);
      const banner = { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" };
      buildSync({
        stdin: { contents, resolveDir: ROOT },
        bundle: true,
        platform: 'node',
        format: 'esm',
        banner,
        outfile,
      });
      return windows.start([onWindows(outfile)], options);
    },

    /** The JSON that such a module prints. */
    async evaluate(contents, options) {
      const { exit, stdout, text } = await windows.startScript(contents, options).reply;
      if (exit !== 0) throw new Error(text);
      return JSON.parse(stdout);
    },

    async close() {
      socket.end();
      await ended;
    },
  };
  return windows;
}
