import { flaskAdmin } from '../../fixtures/apps/flask-admin/app.js';
import { filling, LABELS, testBatches } from './batches.js';

const save = 'role=button[name="Save"]';

testBatches(flaskAdmin, {
  fill: filling(LABELS),
  create: { open: (origin) => [['open', `${origin}/admin/plant/new/`]], save },
  change: {
    open: (origin, code) => [
      ['open', `${origin}/admin/plant/?search=${code}`],
      ['click', 'role=link[name="Edit Record"]'],
    ],
    save,
  },
});
