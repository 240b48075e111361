import { django } from '../../fixtures/apps/django/app.js';
import { filling, LABELS, testBatches } from './batches.js';

const save = 'role=button[name="Save"]';

testBatches(django, {
  fill: filling(LABELS),
  create: { open: (origin) => [['open', `${origin}/admin/shop/plant/add/`]], save },
  change: {
    open: (origin, code) => [
      ['open', `${origin}/admin/shop/plant/?q=${code}`],
      ['click', '#result_list tbody th a'],
    ],
    save,
  },
});
