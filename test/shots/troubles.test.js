import { test } from 'vitest';
import { until } from '../extension/page.js';
import { acts, usePanel } from '../extension/support.js';
import { shoot } from './shoot.js';

const rig = usePanel();
const ended = () => rig.panel.must('wait', 'role=button[name="Trace"]');

async function startSaving(...replies) {
  const html = `<button onclick="fetch('/lab/hang', { method: 'POST' })">Save</button>`;
  const targetId = await rig.extension.visit(rig.site.page(html));
  const actions = [{ do: 'click', on: 'button', expect: { text: 'Saved' } }];
  await rig.ask('Save the booking', { calls: [{ tool: 'page_act', input: { actions, timeout: 60 } }] }, ...replies);
  await until(async () => rig.writesTo('/lab/hang').length > 0, 'the write');
  return targetId;
}

test('pages that cannot be worked on', async () => {
  const reads = { calls: [{ tool: 'page_read' }] };
  await rig.extension.visit(await rig.extension.foreignPage());
  await rig.ask('Press the first link', acts({ do: 'click', on: 'a' }), { text: 'Which site shall I open?' });
  await ended();
  await shoot(rig.panel, 'trouble-off-limits');

  await rig.panel.press('New chat');
  await rig.extension.visit(`${rig.extension.origin}/options.html`);
  await rig.ask('What is on this page?', reads, { text: 'I cannot read this page.' });
  await ended();
  await shoot(rig.panel, 'trouble-own-page');
});

test('the debugging is cancelled', async () => {
  await startSaving();
  await rig.extension.cancelDebugging();
  await ended();
  await shoot(rig.panel, 'trouble-cancelled');
});

test('the tab is closed', async () => {
  const targetId = await startSaving({ text: 'The tab closed before the site answered.' });
  await rig.extension.root.send('Target.closeTarget', { targetId });
  await ended();
  await shoot(rig.panel, 'trouble-tab-closed');
});

test('another window has the tab', async () => {
  await rig.extension.visit(rig.site.page('<h1>Bookings</h1>'));
  await rig.panel.truth(`chrome.tabs.query({ active: true })
    .then(([{ id }]) => void navigator.locks.request('tab ' + id, () => new Promise(() => {})))`);
  await rig.ask('What is on this page?', { calls: [{ tool: 'page_read' }] }, { text: 'The tab is in use.' });
  await ended();
  await shoot(rig.panel, 'trouble-taken');
});
