import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { replyOf } from '../test/support/cli.js';

/** The result of `work`, with the milliseconds that it took. */
export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { ...result, ms: performance.now() - start };
}

/** Calls `sample` in turn, and returns its results without those of the warm-up. */
export async function repeat({ runs, warmUp = 0 }, sample) {
  const samples = [];
  for (let index = 0; index < warmUp + runs; index++) samples.push(await sample(index));
  return samples.slice(warmUp);
}

/** Rejects if `work` takes longer than `ms`. The work goes on, so the caller ends whatever it waits for. */
export function within(ms, work) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`It did not finish in ${ms / 1000} s.`)), ms);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Interpolates between the two nearest samples. */
export function quantile(samples, fraction) {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * fraction;
  return sorted[Math.floor(at)] + (sorted[Math.ceil(at)] - sorted[Math.floor(at)]) * (at % 1);
}

/** The time of a reply, which counts only if the reply is right. */
export function msOf({ ms, text }, pattern) {
  if (!pattern.test(text)) throw new Error(`A reply should have matched ${pattern}:\n${text}`);
  return ms;
}

/** Times a command over the session's socket, with no client process. The protocol is in src/daemon/wire.ts. */
export function inDaemon({ home, folder, env }, ...argv) {
  return timed(async () => {
    const socket = connect(join(home, 'sessions', 'default', 'daemon.sock'));
    await once(socket, 'connect');
    const request = { argv: [...argv, '--timeout', '2m'], cwd: folder, startedAt: Date.now(), env };
    socket.write(`${JSON.stringify(request)}\n`);
    for await (const line of createInterface({ input: socket })) {
      const { output } = JSON.parse(line);
      if (output) return replyOf(output);
    }
    throw new Error(`The daemon did not answer ${argv.join(' ')}.`);
  });
}
