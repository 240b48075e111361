import { pocketbase } from '../../fixtures/apps/pocketbase/app.js';
import { filling, testBatches } from './batches.js';

const list = (origin) => `${origin}/_/#/collections?collection=plants`;

testBatches(pocketbase, {
  atTime: ' 09:30:00',
  fill: filling({
    name: 'role=textbox[name="name"]',
    code: 'role=textbox[name="code"]',
    inStock: 'label=in_stock',
    seasons: 'label=seasons',
    sownOn: 'label=sown_on',
  }),
  create: {
    open: (origin) => [
      ['open', list(origin)],
      ['click', '.page-header >> text=New record'],
    ],
    save: 'role=button[name="Create"]',
  },
  change: {
    open: (origin, code) => [
      ['open', `${list(origin)}&filter=${code}`],
      ['click', `role=row[in="${code}"]`],
    ],
    save: 'role=button[name="Save changes"]',
  },
});
