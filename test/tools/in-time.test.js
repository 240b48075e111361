// Every command answers by itself, however the page behaves.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { commandAt } from '../../src/commands/parse.ts';
import { NODE_TOOLS } from '../../src/hosts/node/tools/index.ts';
import { useBrowser } from '../support/browser.js';
import { PATIENT, until } from '../support/cli.js';
import { isQuick } from '../support/size.js';
import { storeWorkflow } from '../workflows/flows.js';

const TIMEOUT_MS = 500;
/** It tells a wait that has no bound, or that of the default timeout, from a busy machine. */
const PATIENCE_MS = 16 * TIMEOUT_MS;

/** These leave a page as stuck as it was, so they share one. */
const STAYING = [
  'click #go',
  'dblclick #go',
  'hover #go',
  'drag #go #name',
  'scroll down',
  'fill #name Ada',
  'type #name Ada',
  'press Enter',
  'select #plan Pro',
  'check #agree',
  'uncheck #agree',
  'upload #file note.txt',
  'snapshot',
  'find Go',
  'wait #go',
  'eval 1',
  'call page_read {}',
  'text',
  'extract',
  'html',
  'element #go',
  'screenshot',
  'screenshot --full-page --refs',
  'audit',
  'compare picture.png',
  'webmcp list',
  'webmcp call go',
  'pdf',
  'pick',
  'tab',
  'console',
  'console --follow',
  'network --show-body',
  'network --follow',
  'intercept',
  'intercept block --url /ad',
  'intercept redirect http://127.0.0.1/new --url /old',
  'intercept modify --url /api --set-header X-Test:1',
  'intercept mock --url /api --body {}',
  'intercept remove --all',
  'resize 900 700',
  'emulate --color-scheme dark',
  'emulate --reset',
  'cookie',
  'cookie set a 1',
  'cookie delete a',
  'dom-storage',
  'dom-storage set a 1',
  'dom-storage get a',
  'dom-storage delete a',
  'clear --all',
  'state save saved.json',
  'state load state.json',
  'extension load extension',
  'extension list',
  'extension reload Empty',
  'extension uninstall Empty',
  'download #link',
  'read label #go',
  'workflow save saved --replace',
];

/** These may free it, or leave it. TAB and TICKET are filled in. */
const LEAVING = [
  'dialog dismiss',
  'confirm TICKET',
  'tab open',
  'tab activate TAB',
  'extension action Empty',
  'workflow run go',
  'workflow faults saves --yes',
  'stop',
];

const SAMPLES = { TARGET: '#go', TO: '#name', URL: 'about:blank', N: '1' };
const listed = [...STAYING, ...LEAVING].map((line) => commandAt(line.split(' ')).name);

/** Any other command of a tool that needs the browser is run too, with a sample for each operand that it must have. */
const OTHERS = NODE_TOOLS.filter(({ permissions }) => permissions.includes('browser'))
  .flatMap(({ commands }) => commands)
  .filter(({ name }) => !listed.includes(name))
  .map(({ name, operands }) => {
    const required = operands.filter((operand) => !operand.startsWith('['));
    return [name, ...required.map((operand) => SAMPLES[operand] ?? 'Ada')].join(' ');
  });

const PAGE = `<button id="go">Go</button><button id="delete">Delete</button><input id="name"><input id="file" type="file">
  <input id="agree" type="checkbox"><select id="plan"><option>Free<option>Pro</select>
  <a id="link" href="/lab/file?attachment=a.txt">File</a><table><tr><th>Name<tr><td>Ada<tr><td>Alan</table>`;

/** `sign` is what a read says while the situation lasts. `tell` holds the page until the server has answered. */
const SITUATIONS = [
  { name: 'on a spinning page', script: `tell(''); for (;;);`, sign: /not responding/ },
  { name: 'with a dialog open', script: `tell(''); confirm('Sure?')`, sign: /dialog says "Sure\?"/ },
  { name: 'when its tab closes itself', script: `tell('?delay=150'); close()` },
];

function tell(query) {
  const request = new XMLHttpRequest();
  request.open('GET', `/lab/begun${query}`, false);
  request.send();
}

describe.each(SITUATIONS.slice(0, isQuick ? 2 : 3))('$name', ({ script, sign }) => {
  const browser = useBrowser();
  const patiently = (...argv) => browser.run(...argv, ...PATIENT);

  beforeAll(() => {
    const [open, click] = [
      { do: 'open', value: browser.site.page(PAGE) },
      { do: 'click', on: '#go' },
    ];
    const sample = { method: 'POST', to: '/lab/save', ledTo: '/', proof: 'accepted' };
    storeWorkflow(browser, 'go', { steps: [open, click] });
    storeWorkflow(browser, 'saves', { steps: [open, { ...click, sample }] });
    mkdirSync(join(browser.folder, 'extension'));
    const localStorage = [{ name: 'a', value: '1' }];
    for (const [name, content] of Object.entries({
      'note.txt': 'Hello',
      'state.json': { cookies: [], origins: [{ origin: browser.site.origin, localStorage }] },
      'extension/manifest.json': { manifest_version: 3, name: 'Empty', version: '1', action: {} },
    }))
      writeFileSync(join(browser.folder, name), JSON.stringify(content));
    copyFileSync('src/extension/public/icon/16.png', join(browser.folder, 'picture.png'));
  });

  /** Brings the situation about in a new tab. Returns the line, filled in. */
  async function arrange(line) {
    await browser.freshTab();
    // A page may close its tab only if it is all of that tab's history.
    await browser.truth(`location.replace('${browser.site.page(PAGE)}')`);
    await patiently('wait', '#go');
    if (/^extension (reload|action|uninstall)/.test(line)) await patiently('extension', 'load', 'extension');
    const replyTo = async (...argv) => JSON.parse((await patiently(...argv, '--json')).stdout);
    const filled = line
      .replace('TAB', line.includes('TAB') && (await replyTo('tab')).tabs.find(({ current }) => current).id)
      .replace('TICKET', line.includes('TICKET') && (await replyTo('click', '#delete')).ticket);
    browser.site.reset();
    await browser.setOff(`${tell}; ${script}`);
    await until('it has begun', () => browser.site.requests.some(({ path }) => path === '/lab/begun'));
    // A read returns as soon as the dialog is open.
    if (script.includes('confirm')) await patiently('snapshot');
    return filled;
  }

  async function check(line) {
    const silence = sleep(PATIENCE_MS, { text: `it gave no answer in ${PATIENCE_MS} ms` }, { ref: false });
    const { exit, text } = await Promise.race([
      browser.run(...line.split(' '), '--timeout', `${TIMEOUT_MS}ms`),
      silence,
    ]);
    expect.soft(exit, `${line}: ${text}`).toBeOneOf([0, 1, 3, 4]);
    expect.soft(text, line).toMatch(/\w/);
    expect.soft(text, line).not.toMatch(/Surefoot itself failed|an earlier command|Chrome refused/);
  }

  test('every command answers in time', { timeout: 600_000 }, async () => {
    if (sign) await arrange('');
    for (const line of STAYING) await check(sign ? line : await arrange(line));
    if (sign) expect((await browser.run('snapshot', '--timeout', '3s')).text).toMatch(sign);
    else await until('the tab has closed', async () => !(await patiently('tab')).text.includes(browser.site.origin));
    for (const line of [...OTHERS, ...LEAVING]) await check(await arrange(line));
  });
});
