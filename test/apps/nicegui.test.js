import { nicegui } from '../../fixtures/apps/nicegui/app.js';
import { testWrites } from './suite.js';

testWrites(nicegui);
