import { flaskAdmin } from '../../fixtures/apps/flask-admin/app.js';
import { testBatches } from './batches.js';
import { FLASK_ADMIN } from './forms.js';

testBatches(flaskAdmin, FLASK_ADMIN);
