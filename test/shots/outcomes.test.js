import { test } from 'vitest';
import { meet, OUTCOMES } from '../extension/outcomes.js';
import { usePanel } from '../extension/support.js';
import { shoot } from './shoot.js';

const rig = usePanel();

test('each way in which a task can end', async () => {
  for (const [name, outcome] of Object.entries(OUTCOMES)) {
    await meet(rig, outcome);
    await shoot(rig.panel, `outcome-${name}`, { width: 360, height: 760 });
  }
});
