// Where TypeScript is looked for. scripts/check-package.js tries an installation that lacks it, and ripgrep.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compilersFor, findCompiler } from '../../src/coding/processes/installed.ts';
import { PACKAGE_ROOT } from '../../src/system/package.ts';
import { lay, useWorkspace } from './support.js';

const workspace = useWorkspace();
const TSC = 'node_modules/typescript/bin/tsc';
const typeScript = (version) => ({ [TSC]: '', 'node_modules/typescript/package.json': JSON.stringify({ version }) });

test("the nearest of the workspace's own comes first, and one that is too old is passed over", () => {
  const { root, outside } = workspace;
  lay(root, typeScript('5.9.0'));
  lay(join(root, 'app'), typeScript('7.0.0'));
  lay(outside, { ...typeScript('10.0.0'), 'bin/tsc': { link: join(outside, TSC) } });
  chmodSync(join(outside, TSC), 0o755);
  const context = { workspace, env: { PATH: join(outside, 'bin') } };
  const found = (wanted) => compilersFor(context, wanted).map(([, script]) => script);
  const [app, top, beside, onPath] = [join(root, 'app'), root, PACKAGE_ROOT, outside].map((at) => join(at, TSC));

  expect(found({ folder: 'app/src' })).toEqual([app, top, beside, onPath]);
  expect(found({ since: 7 })).toEqual([beside, onPath]);
  expect(() => findCompiler(context, { since: 99 })).toThrow('TypeScript 99 or later is not installed');
});
