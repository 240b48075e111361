import { pocketbase } from '../../fixtures/apps/pocketbase/app.js';
import { testExport } from './exported.js';
import { POCKETBASE } from './forms.js';

testExport(pocketbase, POCKETBASE);
