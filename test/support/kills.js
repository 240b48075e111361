// Kills the processes of a running batch at seeded moments. Only processes of the test's own homes can be named.
import { setTimeout as sleep } from 'node:timers/promises';
import { browsersOf, daemonsOf } from '../cli/processes.js';
import { until } from './cli.js';

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  random.below = (limit) => Math.floor(random() * limit);
  random.shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return random;
}

export const isAlive = ({ child }) => child.exitCode === null && child.signalCode === null;

/** The victims that every batch has. Each gives the id of a process, if one is there. */
export const victimsOf = (cli) => ({
  client: (run) => run.child.pid,
  daemon: () => daemonsOf(cli)[0]?.pid,
  browser: () => browsersOf(cli)[0]?.pid,
});

/**
 * Keeps a batch running until `kills` processes have been killed, the victims taking turns in a shuffled order.
 * `start()` starts the client, and is called again as soon as that has ended. A victim is given the current client.
 * Moments are measured in `progress()`, a count such as that of the server's requests, so that they fall all over a
 * row on a machine of any speed; `span` is the most of it between two kills. The last client is left to finish.
 * Returns the number of kills by victim, and every client's reply.
 */
export async function killLoop({ random, kills, victims, start, progress, span }) {
  const names = Object.keys(victims);
  const turns = random.shuffled(Array.from({ length: kills }, (_, turn) => names[turn % names.length]));
  const killed = Object.fromEntries(names.map((name) => [name, 0]));
  const replies = [];
  let run = start();
  const restartIfEnded = async () => {
    if (isAlive(run)) return;
    replies.push(await run.reply);
    run = start();
  };

  const runUntil = (what, check) =>
    until(what, () => restartIfEnded().then(check)).catch((error) => {
      run.child.kill('SIGKILL');
      throw new Error(`${error.message} Killed so far: ${JSON.stringify(killed)}.\n${run.output.stderr}`);
    });

  for (const name of turns) {
    // One kill in five does not wait for progress, and so meets a start, a takeover or a recovery.
    const [moment, delayMs] = random() < 0.2 ? [0, random.below(600)] : [1 + random.below(span), random.below(40)];
    const target = progress() + moment;
    await runUntil('the batch goes on', () => progress() >= target);
    await sleep(delayMs);
    const pid = await runUntil(`there is a ${name}`, () => kill(victims[name](run)));
    killed[name]++;
    if (pid === run.child.pid) await run.reply;
    await restartIfEnded();
  }
  return { killed, replies: [...replies, await run.reply] };
}

function kill(pid) {
  try {
    return pid && process.kill(pid, 'SIGKILL') && pid;
  } catch (error) {
    if (error.code === 'ESRCH') return undefined;
    throw error;
  }
}
