import { flaskAdmin } from '../../fixtures/apps/flask-admin/app.js';
import { testExport } from './exported.js';
import { FLASK_ADMIN } from './forms.js';

testExport(flaskAdmin, FLASK_ADMIN);
