import { test } from 'vitest';
import { usePanel } from '../extension/support.js';
import { shoot } from './shoot.js';

const rig = usePanel();

test('browser data', async () => {
  await rig.extension.visit(`${rig.site.origin}/customers`);
  const searches = { calls: [{ tool: 'browser_history', input: { query: 'tea' } }] };
  await rig.ask('Find the tea shop that I saw last week', searches, { text: 'I may not search your history.' });
  await rig.panel.sees('Not now');
  await shoot(rig.panel, 'browser-data-permission');
  await rig.panel.press('Not now');
  await rig.panel.sees('I may not search');
  await shoot(rig.panel, 'browser-data-refused');
});
