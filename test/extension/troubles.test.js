// What Chrome, and the user, do to a task under way.
import { expect, test } from 'vitest';
import { until } from './page.js';
import { acts, configFor, usePanel } from './support.js';

const rig = usePanel();

const SLOW_SAVE = `<button onclick="fetch('/lab/hang', { method: 'POST' })">Save</button>`;
const saves = (expectation) => ({
  calls: [{ tool: 'page_act', input: { actions: [{ do: 'click', on: 'button', expect: expectation }], timeout: 50 } }],
});
const ended = () => rig.panel.must('wait', 'role=button[name="Send"]');
const sent = (times = 1) => until(async () => rig.writesTo('/lab/hang').length === times, 'the write');
const letGo = () => until(async () => (await rig.extension.attachedTabs()).length === 0, 'the debugging to end');
const lastResult = () => rig.model.requests.at(-1).messages.findLast(({ role }) => role === 'tool').content;
const call = (page, tool, input = {}) =>
  page.truth(
    `surefoot.service.call(${JSON.stringify({ tool, input, authority: { asker: 'agent' }, timeoutMs: 30_000 })})`,
  );

test('on a page that Chrome protects a task says so, and can still open a site', async () => {
  const { panel, extension, site } = rig;
  const opens = acts({ do: 'open', value: site.page('<h1>Tides</h1>'), expect: { text: 'Tides' } });
  await extension.visit('chrome://version/');
  await rig.ask('Read this', { calls: [{ tool: 'page_read' }] }, opens, { text: 'First.' });
  await panel.sees('First.');
  await panel.sees("This is one of Chrome's own pages");
  expect(lastResult()).toContain('verified');
  await ended();

  await panel.truth('chrome.tabs.create({})');
  await rig.ask('Open it', opens, { text: 'Second.' });
  await panel.sees('Second.');
  expect(lastResult()).toContain('verified');
  await ended();

  await extension.visit(await extension.foreignPage());
  await rig.ask('Click it', acts({ do: 'click', on: 'a' }), opens, { text: 'Third.' });
  await panel.sees('Third.');
  await panel.sees('Chrome does not let extensions work on this page');
  expect(lastResult()).toContain('verified');
  await ended();

  // The user takes the tab there, and back, while it is attached.
  const goes = (url) =>
    panel.truth(`chrome.tabs.update({ url: '${url}' })`).then(() => {
      const arrived = `chrome.tabs.query({ url: '${url}', status: 'complete', active: true }).then((all) => all.length > 0)`;
      return until(() => panel.truth(arrived), url);
    });
  expect((await call(panel, 'page_read')).exit).toBe(0);
  await goes('chrome://version/');
  expect((await call(panel, 'page_read')).exit).toBe(1);
  await goes(site.page('<h1>Moorings</h1>'));
  expect((await call(panel, 'page_read')).lines.join()).toContain('Moorings');
});

test('Cancel on the debugging bar stops the work, and nothing attaches until the next task', async () => {
  const { panel, extension } = rig;
  await extension.visit(rig.site.page(SLOW_SAVE));
  await rig.ask('Save', saves({ text: 'Saved' }));
  await sent();
  await extension.cancelDebugging();
  await panel.sees("You pressed Cancel on Chrome's debugging bar");
  await ended();
  await letGo();
  expect(await panel.truth('document.querySelector(".outcome").innerText')).toMatch(
    /You stopped it while it was under way/,
  );
  expect(rig.model.requests).toHaveLength(1);

  await rig.ask('Look', { calls: [{ tool: 'page_read' }] }, { text: 'Seen.' });
  await panel.sees('Seen.');
  await ended();
  expect(lastResult()).toContain('button "Save"');
  expect(await panel.truth('document.querySelector(".cancellation")')).toBe(null);

  await call(panel, 'page_read');
  await extension.cancelDebugging();
  expect((await call(panel, 'browser_tabs', { do: 'open' })).lines[0]).toContain('cancelled the debugging');
  await letGo();
  expect(rig.writesTo('/lab/hang')).toHaveLength(1);
});

test('a tab that is closed after the input leaves the verdict unknown, and before it blocked', async () => {
  const closes = async (reply, moment, text) => {
    // In one chat, the agent would refuse to repeat an action whose outcome is unknown.
    if (text !== 'One.') await rig.panel.press('New chat');
    // The same write again would be held as a repeat.
    const targetId = await rig.extension.visit(rig.site.page(SLOW_SAVE.replace('/lab/hang', `/lab/hang?for=${text}`)));
    await rig.ask('Save', reply, { text });
    await moment();
    await rig.extension.root.send('Target.closeTarget', { targetId });
    await rig.panel.sees(text);
    await ended();
    return lastResult();
  };
  expect(await closes(saves({ text: 'Saved' }), () => sent(1), 'One.')).toMatch(/unknown: .*the tab was closed/s);
  expect(await closes(saves(), () => sent(2), 'Two.')).toMatch(/unknown: .*the tab was closed/s);
  await rig.panel.sees('Check on the site before you try again');
  const waits = { calls: [{ tool: 'page_act', input: { actions: [{ do: 'click', on: '#never' }], timeout: 50 } }] };
  expect(await closes(waits, () => rig.panel.sees('Act on the page'), 'Three.')).toContain(
    'blocked: the tab was closed',
  );
  expect(rig.writesTo('/lab/hang')).toHaveLength(2);
});

test('a panel that closes in mid-work leaves no tab attached or held, also after the worker was suspended', async () => {
  const { extension, site } = rig;
  await rig.panel.store('config', { ...configFor(rig.model), allowedSites: ['127.0.0.1'] });
  const url = site.page(SLOW_SAVE);
  await extension.visit(url);
  await rig.ask('Save', saves({ text: 'Saved' }));
  await sent();

  const worker = async () =>
    (await extension.root.send('Target.getTargets')).targetInfos.find(({ type }) => type === 'service_worker');
  const hasStopped = new Promise((resolve) =>
    rig.panel.session.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
      if (versions.some(({ runningStatus }) => runningStatus === 'stopped')) resolve();
    }),
  );
  await rig.panel.session.send('ServiceWorker.enable');
  await rig.panel.session.send('ServiceWorker.stopAllWorkers');
  await hasStopped;
  await until(worker, 'the worker to start again');

  await rig.panel.close();
  await letGo();
  await (await extension.tabAt(url)).truth(`void (location = '/lab/next')`);
  await until(async () => site.requests.some(({ path }) => path === '/lab/next'), 'the tab to go on');
});

test('a tab that one panel works in is refused to another, until the first lets go', async () => {
  const { panel, extension } = rig;
  await extension.root.send('Target.createTarget', { url: `${extension.origin}/sidepanel.html?second` });
  const second = await extension.tabAt(`${extension.origin}/sidepanel.html?second`);
  await second.must('wait', 'main');
  await extension.visit(rig.site.page('<h1>Tides</h1>'));

  expect((await call(panel, 'page_read')).exit).toBe(0);
  expect((await call(second, 'page_read')).lines[0]).toContain('from another window');
  await second.truth('surefoot.service.release()');
  expect((await call(panel, 'page_read')).lines.join()).toContain('Tides');
  expect((await call(second, 'page_read')).exit).toBe(1);
  await panel.truth('surefoot.service.release()');
  expect((await call(second, 'page_read')).lines.join()).toContain('Tides');
});

test('a download asks for its permission first, and without it nothing is pressed', async () => {
  await rig.extension.visit(rig.site.page('<a href="/lab/file?attachment=a.csv">Export</a>'));
  await rig.ask('Export', acts({ do: 'download', on: 'a' }), { text: 'You said no.' });
  await rig.panel.press('Not now', '--expect-text', 'You said no.');
  expect(lastResult()).toContain('has not allowed');
  expect(rig.site.requests.filter(({ path }) => path === '/lab/file')).toEqual([]);
});
