import { django } from '../../fixtures/apps/django/app.js';
import { testBatches } from './batches.js';
import { DJANGO } from './forms.js';

testBatches(django, DJANGO);
