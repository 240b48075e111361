import { expect, test } from 'vitest';
import { addsCustomer, usePanel } from './support.js';

const rig = usePanel();

test('a task is verified by the page, and written once', async () => {
  await rig.extension.visit(`${rig.site.origin}/customers`);
  await rig.ask('Add Ada', addsCustomer('Ada Quill', 'quill@example.test'), { text: 'I added **Ada**.' });
  await rig.panel.sees('The page shows that it worked.');
  expect(rig.writesTo('/api/customers')).toHaveLength(1);
});
