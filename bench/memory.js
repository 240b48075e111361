// The daemon's resident memory over a long session of mixed commands.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { daemonsOf, unlessGone } from '../test/cli/processes.js';
import { inDaemon, quantile } from './measure.js';

const COMMANDS = 2000;
const QUARTERS = ['first', 'second', 'third', 'last'];

/** Ten times a second it logs a long line and an object, and makes a request with a body. */
const CHATTY = `
  <title>Chatty</title>
  <label>Name <input></label>
  <button onclick="fetch('/lab/mocked').then((reply) => reply.text()).then((text) => this.after(text))">Ask</button>
  <script>
    let count = 0;
    function chat() {
      console.log('tick', ++count, 'x'.repeat(2000), { count, list: Array(50).fill(count) });
      fetch('/lab/poll?body=' + 'y'.repeat(2000), { method: 'POST', body: 'z'.repeat(2000) }).then((reply) => reply.text());
    }
    for (let burst = 0; burst < 20; burst++) chat();
    setInterval(chat, 100);
  </script>`;

/** One round of commands. The chatty page stays open in the first tab all the while. */
function round(site, chatty, n) {
  return [
    ['tab', 'open', `${site.origin}/customers?round=${n}`],
    ['snapshot'],
    ['fill', 'label=Name', `Customer ${n}`],
    ['fill', 'label=Credit limit', `${n}`],
    ['find', 'Orchard'],
    ['text'],
    ['extract', '--format', 'csv'],
    ['screenshot', '--output', 'page.png'],
    ['cookie', 'set', 'round', `${n}`],
    ['cookie'],
    ['open', `${site.otherOrigin}/frames`],
    ['html'],
    ['tab'],
    ['tab', 'close'],
    ['open', `${chatty}?round=${n}`],
    ['intercept', 'mock', '--url', '/lab/mocked', '--body', `Answer ${n}`],
    ['click', 'button', '--expect-text', `Answer ${n}`],
    ['intercept', 'remove', '--all'],
    ['click', 'input'],
    ['element', 'button'],
    ['console'],
    ['network', '--show-body', '--last', '5'],
    ['dom-storage', 'set', 'round', `${n}`],
    ['eval', 'count'],
    ['snapshot'],
  ];
}

export async function daemonMemory(cli, site) {
  const chatty = site.page(CHATTY);
  await cli.must('open', chatty);
  const [{ pid }] = daemonsOf(cli);
  const samples = [];
  for (let n = 1; samples.length < COMMANDS; n++) {
    for (const argv of round(site, chatty, n)) {
      const { exit, text } = await inDaemon(cli, ...argv);
      if (exit !== 0) throw new Error(`${argv.join(' ')} failed:\n${text}`);
      samples.push(residentBytes(pid) / 1e6);
    }
    site.reset();
  }
  const quarter = (at) => samples.slice((at * COMMANDS) / 4, ((at + 1) * COMMANDS) / 4);
  return [
    ...QUARTERS.map((nth, at) => ({ name: `daemon's memory, ${nth} 500 commands`, unit: 'MB', samples: quarter(at) })),
    { name: "daemon's memory, highest sample", unit: 'MB', samples: [quantile(samples, 1)] },
  ];
}

/** 0 for a process that has ended. */
export function residentBytes(pid) {
  const kibibytes =
    process.platform === 'linux'
      ? /^VmRSS:\s*(\d+)/m.exec(unlessGone(() => readFileSync(`/proc/${pid}/status`, 'utf8')) ?? '')?.[1]
      : spawnSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' }).stdout;
  return Number(kibibytes ?? 0) * 1024;
}
