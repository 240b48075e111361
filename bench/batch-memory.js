// The resident memory of a batch's process and of the daemon, over many rows and over a tenth as many.
import { deepStrictEqual } from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { daemonsOf } from '../test/cli/processes.js';
import { PATIENT } from '../test/support/cli.js';
import { quantile } from './measure.js';
import { residentBytes } from './memory.js';

const MANY = Number(process.env.BENCH_ROWS ?? 10_000);
const FEW = Math.ceil(MANY / 10);
const TABS = process.env.BENCH_TABS ?? '3';
const SAMPLE_EVERY_MS = 200;

const FORM = `
  <title>Codes</title><link rel="icon" href="data:,">
  <form><label>Code <input id="code"></label></form><p id="saved"></p>
  <script>
    document.forms[0].onsubmit = async (event) => {
      event.preventDefault();
      await fetch('/lab/save', { method: 'POST', body: code.value });
      saved.textContent = 'Saved ' + code.value;
    };
  </script>`;

/** Runs a batch on a new daemon, and returns the samples of each process, in MB. */
async function memoryOver(count, cli, site) {
  await cli.must('stop');
  await cli.must('open', 'about:blank');
  site.reset();
  const codes = Array.from({ length: count }, (_, n) => `code-${count}-${n}`);
  writeFileSync(join(cli.folder, 'codes.csv'), ['code', ...codes].join('\n'));

  const [daemon] = daemonsOf(cli);
  const { child, reply } = cli.start('batch', 'enter', 'codes.csv', '--parallel', TABS, '--yes', ...PATIENT);
  const samples = { batch: [], daemon: [] };
  while (!(await Promise.race([reply, sleep(SAMPLE_EVERY_MS)]))) {
    const [own, daemons] = [child, daemon].map(({ pid }) => residentBytes(pid) / 1e6);
    if (own) samples.batch.push(own);
    samples.daemon.push(daemons);
  }
  const { exit, text } = await reply;
  if (exit !== 0) throw new Error(`The batch failed:\n${text}`);
  const received = site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body);
  deepStrictEqual(received.sort(), codes.sort());
  return samples;
}

export async function batchMemory(cli, site) {
  // With a fragment, each row's `open` stays in the document, which keeps the run short.
  await cli.must('open', `${site.page(FORM)}#new`);
  await cli.must('fill', 'label=Code', 'first', '--submit', '--expect-text', 'Saved first');
  await cli.must('workflow', 'save', 'enter', '--param', 'code=first');
  const [few, many] = [await memoryOver(FEW, cli, site), await memoryOver(MANY, cli, site)];

  const lastQuarter = (samples) => samples.slice(Math.floor(samples.length * 0.75));
  return ['batch', 'daemon'].flatMap((owner) => {
    const [short, long] = [few, many].map((samples) => lastQuarter(samples[owner]));
    const name = `${owner}'s memory`;
    const growth = quantile(long, 0.5) / quantile(short, 0.5);
    return [
      { name: `${name}, last quarter of ${FEW} rows`, unit: 'MB', samples: short },
      { name: `${name}, last quarter of ${MANY} rows`, unit: 'MB', samples: long },
      { name: `${name}, ${MANY} rows against ${FEW}`, unit: '×', samples: [growth] },
      { name: `${name}, highest sample`, unit: 'MB', samples: [quantile(many[owner], 1)] },
    ];
  });
}
