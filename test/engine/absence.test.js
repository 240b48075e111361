import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const SOON = ['--timeout', '3s'];
const dismiss = `<p class=warning id=own>Gale warning</p>
  <button onclick="document.querySelector('#own')?.remove(); this.after('Dismissed')">Dismiss</button>`;
const cross = (html) => browser.site.page(html).replace(browser.site.origin, browser.site.otherOrigin);

async function expectUndecided(why, ...argv) {
  const reply = await browser.run(...argv);
  expect(reply.exit, reply.text).not.toBe(0);
  expect(reply.text).toContain(why);
  return reply;
}

test('what lies in a frame over the limit is not taken for absent', async () => {
  await browser.open(`${'<iframe width=40 height=40></iframe>'.repeat(60)}<iframe srcdoc="Gale warning"></iframe>`);
  await expectUndecided('1 frame is over the limit of frames', 'find', 'Gale warning');
});

test('nothing is absent while a frame is not responding, and what shows is still verified', async () => {
  // A request that is never answered holds the frame's script, and costs no processor time.
  const stuck = `<p class=warning>Gale warning</p><script>onmessage = () => {
    const request = new XMLHttpRequest(); request.open('GET', '/lab/hang', false); request.send();
  }</script>`;
  await browser.open(`${dismiss}<iframe src="${cross(stuck)}"></iframe>`);
  const inner = await browser.run('wait', 'iframe >> .warning');
  await browser.truth(`frames[0].postMessage('', '*')`);
  await expect.poll(() => browser.requestsTo('/lab/hang'), { timeout: 10_000 }).toHaveLength(1);

  const why = '1 frame is not responding';
  const absent = ['--expect-no-text', 'Gale', '--expect-no-element', '.warning', '--expect-count', '.warning', '0'];
  const reply = await expectUndecided(why, 'click', 'button', ...absent, ...SOON);
  expect(reply.verdict).toBe('unknown');
  expect(reply.text.split(why)).toHaveLength(4);
  await expectUndecided(why, 'wait', inner.ref('Gale'), '--absent', '--timeout', '1s');
  expect((await browser.run('click', 'button', '--expect-text', 'DismissedDismissed')).verdict).toBe('verified');
});

test('nothing is absent while the document is still loading', async () => {
  const address = browser.site.page('<p>Forecast</p><script src="/lab/hang"></script><p>Gale warning</p>');
  await browser.open('<p>Start</p>');
  await browser.setOff(`location = '${address}'`);
  await browser.run('wait', '--text', 'Forecast');
  await expectUndecided('still loading', 'wait', '--text', 'Gale warning', '--hidden', '--timeout', '1s');
  await expectUndecided('still loading', 'find', 'Gale warning');
});

test('a frame that is still being fetched counts, and one that a script never closes does not', async () => {
  await browser.open(`${dismiss}<iframe id=part></iframe><script>frames[0].document.write('Advert')</script>`);
  expect((await browser.run('click', 'button', '--expect-no-text', 'Gale')).verdict).toBe('verified');
  await browser.truth(`part.src = '${browser.site.page('<p>Forecast</p><script src="/lab/hang"></script>Gale')}'`);
  await browser.run('wait', '--text', 'Forecast');
  await expectUndecided('1 frame is still loading', 'find', 'Gale');
});

test('frames that have nothing to read leave no doubt', async () => {
  await browser.open(`${dismiss}<iframe src="/lab/hang"></iframe><iframe sandbox src="${cross('Map')}"></iframe>
    <iframe src="${browser.site.otherOrigin}/lab/hang"></iframe><iframe src="/lab/empty?status=204"></iframe>
    <div style="height: 20000px"></div><iframe loading=lazy src="${cross('Film')}"></iframe>`);
  const reply = await browser.run('click', 'button', '--expect-no-text', 'Gale');
  expect(reply.verdict, reply.text).toBe('verified');
});
