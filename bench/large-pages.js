// How a snapshot grows with the page. The browser is an attached one, because reading its heap takes a debugging port.
import { join } from 'node:path';
import { startChrome } from '../test/support/cli.js';
import { askTab } from '../test/support/tab.js';
import { inDaemon, msOf, repeat } from './measure.js';

const SIZES = [1000, 10_000, 100_000];
const RUNS = { runs: 7, warmUp: 1 };
const ELEMENTS_IN_ROW = 10;

export async function largePageTimes(cli, site) {
  const rows = [];
  for (const size of SIZES) {
    // A browser for each size, so that no heap holds an earlier page.
    const chrome = await startChrome(join(cli.folder, `profile-${size}`), 'about:blank');
    try {
      rows.push(...(await measurePage(cli, chrome, site.page(ordersPage(size)), size)));
    } finally {
      await cli.run('stop').finally(chrome.close);
    }
  }
  return rows;
}

async function measurePage(cli, chrome, url, size) {
  await cli.must('--cdp', chrome.port, 'open', 'about:blank');
  msOf(await inDaemon(cli, 'open', url), /^changed:/);
  await inDaemon(cli, 'wait', '#end');
  const pairs = await repeat(RUNS, async (index) => {
    // A change keeps the last walk from being reused. Reading a size pays for its layout beforehand.
    const change = `document.querySelector('h1').textContent = 'Orders ${index}'; document.body.offsetHeight`;
    await inDaemon(cli, 'eval', change);
    const snapshot = async () => msOf(await inDaemon(cli, 'snapshot'), new RegExp(`heading "Orders ${index}"`));
    return { changed: await snapshot(), same: await snapshot() };
  });
  const tab = (await chrome.tabs()).find((each) => each.url === url);
  const page = `${size.toLocaleString('en')} elements`;
  return [
    { name: `${page}: snapshot after a change`, unit: 'ms', samples: pairs.map(({ changed }) => changed) },
    { name: `${page}: snapshot again`, unit: 'ms', samples: pairs.map(({ same }) => same) },
    { name: `${page}: renderer's JS heap`, unit: 'MB', samples: [(await liveHeapBytes(tab)) / 1e6] },
  ];
}

/** The page has no script, so its JS heap is Surefoot's. */
function ordersPage(elements) {
  const row = (_, n) =>
    `<tr><td><input type="checkbox" aria-label="Pick ${n}"></td><td><a href="#${n}">Order ${n}</a></td>` +
    `<td><b>Customer ${n}</b></td><td>$${n}.00</td><td><button>Edit</button></td></tr>`;
  const rows = Array.from({ length: elements / ELEMENTS_IN_ROW }, row).join('');
  return `<title>Orders</title><h1>Orders</h1><table>${rows}</table><p id="end">End</p>`;
}

async function liveHeapBytes(tab) {
  const [, { usedSize }] = await askTab(tab, ['HeapProfiler.collectGarbage'], ['Runtime.getHeapUsage']);
  return usedSize;
}
