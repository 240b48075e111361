import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorkspace, lay, stateOf } from './support.js';

const FILES = {
  a: '\ufeffone\r\ntwo\r\n',
  b: Buffer.from([0, 255, 1]),
  'd/a': 'one\n',
  'd/e/b': Buffer.from('on\xe9 one', 'latin1'),
  'd/empty': {},
  l: { link: 'd' },
  m: { link: 'a' },
  out: { link: '../outside' },
  'p/AGENTS.md': 'one\n',
  VERSION: '1.0.0\n',
};
const path = fc.oneof(
  fc.constantFrom(...Object.keys(FILES), 'd', 'd/e', 'p', '.'),
  fc
    .array(fc.constantFrom('a', 'b', 'd', 'e', 'l', 'n', 'n', 'out', '..'), { minLength: 1, maxLength: 3 })
    .map((steps) => steps.join('/')),
);
const content = fc.string({ unit: fc.constantFrom('one', 'é', '\n', '\r\n', '$&') });
const step = fc.oneof(
  ...Object.entries({
    write: { path, content },
    append: { path, content },
    replace: { path, oldStr: fc.constant('one'), newStr: content },
    editLines: { path, startLine: fc.constant(1), endLine: fc.constant(1), content },
    mkdir: { path },
    copy: { source: path, dest: path },
    move: { source: path, dest: path },
    delete: { path, recursive: fc.constant(true) },
    revert: { path },
  }).map(([tool, input]) => fc.tuple(fc.constant(tool), fc.record(input))),
);

test('after any edits, revert restores every byte; no failure changes one, and nothing protected or outside ever changes', async () => {
  let successes = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 25, size: 'max' }), async (steps) => {
    const workspace = createWorkspace();
    try {
      workspace.lay(FILES);
      lay(workspace.outside, { a: 'one\n' });
      chmodSync(join(workspace.root, 'd/a'), 0o741);
      const [first, outside] = [workspace.state(), stateOf(workspace.outside)];
      for (const [tool, input] of steps) {
        const before = workspace.state();
        const { exit, text } = await workspace.call(tool, input);
        expect(text).not.toContain('Surefoot itself failed');
        if (exit === 0) successes++;
        else expect(workspace.state(), text).toEqual(before);
        expect(workspace.state()).toMatchObject({ VERSION: first.VERSION, 'p/AGENTS.md': first['p/AGENTS.md'] });
      }
      const { text } = await workspace.call('revert', { path: '.' });
      expect(workspace.state(), text).toEqual(first);
      expect(stateOf(workspace.outside)).toEqual(outside);
    } finally {
      await workspace.close();
    }
  });
  await fc.assert(property, { seed: 20_261_225, numRuns: 150 });
  expect(successes).toBeGreaterThan(300);
});
