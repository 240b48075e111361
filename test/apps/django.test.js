import { django } from '../../fixtures/apps/django/app.js';
import { testWrites } from './suite.js';

testWrites(django);
