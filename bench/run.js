// Compares Surefoot with its peers, or prints a table of its own measurements, in which a wrong reply fails the run.
import { loadavg } from 'node:os';
import { startSite } from '../fixtures/server/site.js';
import { createCli } from '../test/support/cli.js';
import { batchTimes } from './batch.js';
import { batchMemory } from './batch-memory.js';
import { clientTimes, coldTimes, daemonTimes } from './commands.js';
import { gateTimes } from './gate.js';
import { compareJobs } from './job/index.js';
import { largePageTimes } from './large-pages.js';
import { quantile } from './measure.js';
import { daemonMemory } from './memory.js';
import { comparePeers } from './peers/index.js';
import { closeSeats } from './peers/seat.js';
import { describeSetup, machine, table, writePart } from './report.js';
import { tokenCounts } from './tokens.js';
import { compareTruth } from './truth/index.js';

/** Each gives the blocks of its region of docs/benchmark.md. */
const COMPARISONS = { truth: compareTruth, job: compareJobs, peers: comparePeers };
const PARTS = {
  daemon: daemonTimes,
  client: clientTimes,
  cold: coldTimes,
  gate: gateTimes,
  pages: largePageTimes,
  memory: daemonMemory,
  tokens: tokenCounts,
  batch: batchTimes,
  'batch-memory': batchMemory,
};
const DECIMALS = { ms: 1, MB: 1, tokens: 0, '×': 2 };

function cellsOf({ name, unit, samples }) {
  const [median, p90] = [0.5, 0.9].map((fraction) => quantile(samples, fraction));
  const shown = (value) => `${value.toFixed(DECIMALS[unit])} ${unit}`;
  return [name, shown(median), samples.length > 1 ? shown(p90) : '', String(samples.length)];
}

/** A part that fails leaves its region as it was, and does not cost the others theirs. */
async function compare(name) {
  const start = performance.now();
  try {
    writePart(name, await COMPARISONS[name]());
    writePart('setup', describeSetup());
  } catch (error) {
    console.error(`The part "${name}" failed.`, error);
    process.exitCode = 1;
  }
  console.error(`The part "${name}" took ${Math.round((performance.now() - start) / 1000)} s.`);
}

async function measure(names) {
  console.log(`${machine()}\nLoad average at the start: ${loadavg()[0].toFixed(2)}\n`);
  const site = await startSite();
  const rows = [];
  try {
    for (const name of names) {
      console.error(`Measuring: ${name}`);
      const cli = createCli();
      rows.push(...(await PARTS[name](cli, site).finally(cli.close)));
    }
  } finally {
    await site.close();
  }
  console.log(`\n${table([['measure', 'median', 'p90', 'runs'], ...rows.map(cellsOf)])}`);
}

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(COMPARISONS);
const known = Object.keys({ ...COMPARISONS, ...PARTS });
if (asked.some((name) => !known.includes(name))) {
  console.error(`Usage: npm run bench -- [${known.join('] [')}]`);
  process.exit(2);
}
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => closeSeats().then(() => process.exit(1)));
for (const name of asked) if (name in COMPARISONS) await compare(name);
const own = asked.filter((name) => name in PARTS);
if (own.length > 0) await measure(own);
