import { expect, onTestFinished, test } from 'vitest';
import { startExtension } from './rig.js';

test('the extension holds only the optional permissions that were granted', async () => {
  const extension = await startExtension({ granted: ['downloads'] });
  onTestFinished(() => extension.close());
  await extension.openPanel();
  const held = await extension.permissions();
  expect(held).toContain('downloads');
  expect(held).not.toContain('history');
});
