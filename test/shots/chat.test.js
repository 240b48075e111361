import { test } from 'vitest';
import { usePanel } from '../extension/support.js';
import { shoot } from './shoot.js';

const rig = usePanel();

test('the chat', async () => {
  await rig.panel.sees('What shall I do');
  await shoot(rig.panel, 'chat-empty');
});
