import { pocketbase } from '../../fixtures/apps/pocketbase/app.js';
import { testBatches } from './batches.js';
import { POCKETBASE } from './forms.js';

testBatches(pocketbase, POCKETBASE);
