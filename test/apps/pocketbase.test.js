import { pocketbase } from '../../fixtures/apps/pocketbase/app.js';
import { testWrites } from './suite.js';

testWrites(pocketbase);
