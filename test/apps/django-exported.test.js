import { django } from '../../fixtures/apps/django/app.js';
import { testExport } from './exported.js';
import { DJANGO } from './forms.js';

testExport(django, DJANGO, { inQuickRun: true });
