// Adds a customer to the practice site through the library, and reads the table back.
import { Surefoot } from 'surefoot';
import { startSite } from '../fixtures/server/site.js';

const site = await startSite();
const browser = new Surefoot({ timeoutMs: 30_000 });
try {
  await browser.open(`${site.origin}/customers`);
  const saved = await browser.act([
    { do: 'fill', on: 'label=Name', value: 'Ada Lovelace' },
    { do: 'fill', on: 'label=Email', value: 'ada@example.test' },
    { do: 'fill', on: 'label=Credit limit', value: 5000 },
    { do: 'click', on: 'role=button[name="Save"]', expect: { text: 'Ada Lovelace' } },
  ]);
  if (saved.verdict !== 'verified') throw new Error(saved.text);
  console.log(`${saved.verdict}: ${saved.events.join('; ')}`);

  const table = await browser.call('page_extract', { format: 'csv' });
  console.log(table.text);
} finally {
  await browser.close();
  await site.close();
}
