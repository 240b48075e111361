// Prints Surefoot's timings as a Markdown table. A wrong reply fails the run. A missed target does not, since a busy
// machine misses it too.
import { execFileSync } from 'node:child_process';
import { arch, availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import { startSite } from '../fixtures/server/site.js';
import { chromePath, createCli } from '../test/support/cli.js';
import { batchTimes } from './batch.js';
import { batchMemory } from './batch-memory.js';
import { clientTimes, coldTimes, daemonTimes } from './commands.js';
import { largePageTimes } from './large-pages.js';
import { quantile } from './measure.js';
import { daemonMemory } from './memory.js';
import { tokenCounts } from './tokens.js';

const PARTS = {
  daemon: daemonTimes,
  client: clientTimes,
  cold: coldTimes,
  pages: largePageTimes,
  memory: daemonMemory,
  tokens: tokenCounts,
  batch: batchTimes,
  'batch-memory': batchMemory,
};
const DECIMALS = { ms: 1, MB: 1, tokens: 0, '×': 2 };

function machine() {
  const browser = execFileSync(chromePath(), ['--version'], { encoding: 'utf8', stdio: 'pipe' }).trim();
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return [
    `${cpus()[0]?.model ?? 'Unknown processor'}, ${availableParallelism()} cores, ${memory}, ${type()} ${arch()}`,
    `Node ${process.versions.node}, ${browser}`,
    `Load average at the start: ${loadavg()[0].toFixed(2)}`,
  ].join('\n');
}

function cellsOf({ name, unit, samples, under, atMost }) {
  const [median, p90] = [0.5, 0.9].map((fraction) => quantile(samples, fraction));
  const shown = (value) => `${value.toFixed(DECIMALS[unit])} ${unit}`;
  const target = (words, met) => `${words} ${unit}: ${met ? 'met' : 'MISSED'}`;
  return [
    name,
    shown(median),
    samples.length > 1 ? shown(p90) : '',
    String(samples.length),
    under ? target(`under ${under}`, median < under) : atMost ? target(`at most ${atMost}`, median <= atMost) : '',
  ];
}

function table(rows) {
  const head = ['measure', 'median', 'p90', 'runs', 'target for the median'];
  const body = rows.map(cellsOf);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('\n');
}

const asked = process.argv.slice(2);
if (asked.some((name) => !Object.hasOwn(PARTS, name))) {
  console.error(`Usage: npm run bench -- [${Object.keys(PARTS).join('] [')}]`);
  process.exit(2);
}

console.log(`${machine()}\n`);
const site = await startSite();
const rows = [];
try {
  for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) {
    console.error(`Measuring: ${name}`);
    const cli = createCli();
    rows.push(...(await PARTS[name](cli, site).finally(cli.close)));
  }
} finally {
  await site.close();
}
console.log(`\n${table(rows)}`);
