// What the gate for writes adds to a page load and to a save. One browser does both with the gate and without it, in turns.
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { pageScriptsForEsbuild } from '../scripts/page-scripts.js';
import { replyOf } from '../test/support/cli.js';
import { msOf, quantile, repeat, timed } from './measure.js';

const ROUNDS = { runs: Number(process.env.BENCH_ROUNDS ?? 40), warmUp: 4 };
const READS = 20;
const READING = `<p id="note"></p><script>
  Promise.all(Array.from({ length: ${READS} }, (_, n) => fetch('/lab/read?n=' + n))).then(() => note.append('All read'))</script>`;

/** No user can turn the gate off, so the session runs in this process. */
async function loadSource(folder) {
  const outfile = join(folder, 'service.cjs');
  const contents = `export { SessionService } from './daemon/service.ts'; export { runCommand } from './daemon/command.ts';
    export { Deadline } from './contracts/deadline.ts'; export { freshConnectionFor } from './driver/network/fresh-connections.ts';`;
  const resolveDir = fileURLToPath(new URL('../src', import.meta.url));
  await build({
    stdin: { contents, resolveDir },
    outfile,
    bundle: true,
    platform: 'node',
    packages: 'external',
    define: { 'import.meta.url': JSON.stringify(new URL('../dist/cli.cjs', import.meta.url)) },
    plugins: [pageScriptsForEsbuild],
  });
  return import(pathToFileURL(outfile));
}

export async function gateTimes({ home, folder, env }, site) {
  const { SessionService, runCommand, Deadline, freshConnectionFor } = await loadSource(
    fileURLToPath(new URL('../node_modules/.cache', import.meta.url)),
  );
  const service = new SessionService(home, folder);
  const run = (...argv) =>
    timed(async () => replyOf(await runCommand(service, { argv, cwd: folder, startedAt: Date.now(), env }, {})));
  const { session } = await service.supervisor.connect({}, { deadline: new Deadline(30_000), cwd: folder, env });
  const { browser } = (await session.page(new Deadline(30_000))).tabs;
  const { gate, pauses } = session;
  const patterns = [...gate.patterns];

  // Without the gate, a write still waits for a new connection, so that Chrome does not resend it.
  async function passAll({ request }, _, tab) {
    if (request.method !== 'GET') await freshConnectionFor(request.url, tab, browser);
    return true;
  }
  async function setGate(isOn, isSaving) {
    if (isOn) delete gate.admits;
    else gate.admits = passAll;
    gate.patterns.splice(0, patterns.length, ...(isOn || isSaving ? patterns : []));
    await pauses.refresh();
  }

  const reading = site.page(READING);
  const jobs = {
    'a page load': async () => msOf(await run('open', `${site.origin}/customers`), /Theo Example/),
    [`a page load with ${READS} reads`]: async () => msOf(await run('open', reading), /All read/),
    async 'a save'(nth) {
      site.reset();
      await run('open', `${site.origin}/customers`);
      await run('fill', 'label=Name', `Customer ${nth}`);
      await run('fill', 'label=Email', `c${nth}@example.test`);
      await run('fill', 'label=Credit limit', '1000');
      return msOf(await run('click', 'text="Save"', '--expect-text', `c${nth}@example.test`), /^verified:/);
    },
  };

  const rows = [];
  try {
    for (const [name, job] of Object.entries(jobs)) {
      const pairs = await repeat(ROUNDS, async (round) => {
        const pair = {};
        for (const isOn of round % 2 ? [true, false] : [false, true]) {
          await setGate(isOn, name === 'a save');
          pair[isOn ? 'on' : 'off'] = await job(2 * round + Number(isOn));
        }
        return pair;
      });
      const [on, off] = ['on', 'off'].map((side) => pairs.map((pair) => pair[side]));
      rows.push(
        { name: `${name}, without the gate`, unit: 'ms', samples: off },
        { name: `${name}, with it`, unit: 'ms', samples: on },
        { name: 'the ratio of the medians', unit: '×', samples: [quantile(on, 0.5) / quantile(off, 0.5)] },
      );
    }
  } finally {
    await service.stop(true);
  }
  return rows;
}
