import { fileURLToPath } from 'node:url';
import { test } from 'vitest';
import { acts, configFor, usePanel } from '../extension/support.js';
import { shoot } from './shoot.js';

const rig = usePanel();

test('options', async () => {
  await rig.extension.visit(`${rig.site.origin}/customers`);
  const options = await rig.extension.openOptions();
  await shoot(options, 'options-empty', { height: 3000 });

  await rig.extension.visit(`${rig.site.origin}/customers`);
  await rig.ask('Type a name', acts({ do: 'fill', on: 'label=Name', value: 'Ada' }), { text: 'It is typed.' });
  await rig.panel.sees('It is typed.');
  await options.session.send('Page.bringToFront');
  const origin = 'https://shop.example.com';
  const mcpServers = { notes: { url: `${rig.site.origin}/mcp`, headers: { Authorization: 'Bearer 1' } } };
  await options.store('config', { ...configFor(rig.model), blockedSites: ['bank.example.com'], mcpServers });
  await options.store('secrets', { secrets: { shop: { value: 'hunter22', origins: [origin] } } });
  const approval = { id: 'a1', origin, subject: 'button "Pay now"', does: 'pay', time: '2026-03-02T09:00:00Z' };
  await options.store('approvals', { approvals: [approval] });
  await options.press('Refresh');
  await options.run('click', 'role=button[name="Test notes"]');
  await options.sees('did not let Surefoot in');
  await shoot(options, 'options-filled', { width: 1000, height: 2800 });

  await options.run(
    'upload',
    'input[type=file]',
    fileURLToPath(new URL('../extension/samples/stored-v1.json', import.meta.url)),
  );
  await options.sees('Import this file?');
  await shoot(options, 'options-import', { width: 600 });
  await options.press('Cancel');

  await options.store('secrets', { version: 2 });
  await options.sees('Some stored settings cannot be read');
  await options.truth('scrollTo(0, 0)');
  await shoot(options, 'options-error');
  await options.press('Erase everything…');
  await shoot(options, 'options-erase');
});
