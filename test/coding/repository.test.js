// npm repositories: their graph, their builds with the real tsc, and their tests with Node's runner.
import { describe, expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';
import { consistencyOf, edgesOf, locationsOf } from './repository.js';
import { createWorkspace, testWith, useWorkspace } from './support.js';

const workspace = useWorkspace();
const json = (value) => JSON.stringify(value, null, 2);
const TSCONFIG = json({
  compilerOptions: { module: 'nodenext', strict: true, types: [], allowJs: true, noEmit: true },
  include: ['src'],
});
const testOf = (path, check) =>
  `import { test } from 'node:test';\nimport * as it from '${path}';\ntest('it', () => { if (!(${check})) throw new Error('wrong sum'); });\n`;

const SHOP = {
  VERSION: '1.0.0\n',
  'package.json': json({ name: 'shop', version: '1.0.0', type: 'module' }),
  'tsconfig.json': TSCONFIG,
  'src/money/cents.js': 'export const cents = 100;\n',
  'src/money/types.ts': 'export type Cents = number;\n',
  'src/cart/cart-total.js': "import { cents } from '../money/cents.js';\nexport const total = 2 * cents;\n",
  'src/view/view.ts': "export const load = () => import('../cart/cart-total.js');\n",
  'src/mail/mail.ts': "// import '../cart/cart-total.js';\nexport const text = \"import '../view/view.js'\";\n",
  'test/money.test.js': testOf('../src/money/cents.js', 'it.cents === 100'),
  'test/cart.test.js': testOf('../src/cart/cart-total.js', 'it.total === 200'),
};

const PACKAGES = {
  VERSION: '1.0.0\n',
  'package.json': json({ name: 'all', version: '1.0.0', workspaces: ['packages/*'], devDependencies: { jest: '*' } }),
  'packages/base/package.json': json({ name: '@x/base', version: '1.0.0' }),
  'packages/base/tsconfig.json': TSCONFIG,
  'packages/base/src/index.ts': 'export const one = 1;\n',
  'packages/app/package.json': json({ name: '@x/app', version: '1.0.0', dependencies: { '@x/base': '*' } }),
  'packages/app/tsconfig.json': json({ compilerOptions: { paths: { '~/*': ['./src/*'] } } }),
  'packages/app/src/index.ts': "export * from '@x/base/more';\n",
  'packages/app/src/index.test.ts': "import '~/index';\n",
};

describe('the graph', () => {
  test('of folders is their real imports, and no comment or string', async () => {
    workspace.lay(SHOP);
    const graph = await workspace.must('moduleGraph');
    expect(edgesOf(graph)).toEqual({
      '.': [],
      'src/cart': ['src/money'],
      'src/mail': [],
      'src/money': [],
      'src/view': ['src/cart'],
    });
    expect(graph.text).toContain('no graph is declared');
    expect((await workspace.must('moduleGraph', { module: 'money' })).data.dependents).toEqual([
      'src/cart',
      'src/view',
    ]);
  });

  test('drifts where an import is one that Biome forbids', async () => {
    const linter = {
      rules: { style: { noRestrictedImports: { options: { patterns: [{ group: ['**/cart/**'] }] } } } },
    };
    workspace.lay({
      ...SHOP,
      'biome.json': json({ overrides: [{ includes: ['src/money/**'], linter }] }),
      'src/money/up.ts': "\nimport '../cart/cart-total.js';\n",
    });
    const { data } = await workspace.must('moduleGraph');
    expect(locationsOf(data.drift)).toEqual(['error src/money/up.ts:2']);
    expect(data.modules.find(({ name }) => name === 'money').declared).toEqual(['src/mail', 'src/view']);
  });

  test('of workspaces drifts where imports, lists and the disk disagree', async () => {
    workspace.lay({
      ...PACKAGES,
      'packages/sly/package.json': json({ name: 'sly', dependencies: { '@x/app': '*' } }),
      'packages/sly/index.js': "require('@x/base');\n",
      'tools/deep/lost/package.json': json({ name: 'lost' }),
      'examples/demo/package.json': json({ name: 'demo' }),
    });
    const graph = await workspace.must('moduleGraph');
    expect(edgesOf(graph)['packages/sly']).toEqual(['packages/app', 'packages/base']);
    expect(locationsOf(graph.data.drift)).toEqual([
      'error tools/deep/lost/package.json:1',
      'error packages/sly/index.js:1',
      'warning packages/sly/package.json:1',
    ]);
  });
});

describe('impact', () => {
  test('names the nearest tests first, and then all that reach the file', async () => {
    workspace.lay(SHOP);
    expect((await workspace.must('impact', { path: 'src/money/cents.js' })).data).toMatchObject({
      owner: { path: 'src/money' },
      affected: ['src/money', 'src/cart', 'src/view'],
      tests: ['node --test test/money.test.js'],
      widerTests: ['node --test test/cart.test.js'],
    });
    expect((await workspace.must('impact', { path: 'src/mail' })).data.tests).toEqual([]);
    expect((await workspace.must('impact', { path: 'tsconfig.json' })).data.affected).toHaveLength(5);
  });

  test('finds by its name a test that imports nothing, and sees an edit at the next call', async () => {
    workspace.lay({ ...SHOP, 'test/mail/sending.test.js': "import 'node:test';\n" });
    const impact = async () => (await workspace.must('impact', { path: 'src/mail/mail.ts' })).data;
    expect(await impact()).toMatchObject({ affected: ['src/mail'], tests: ['node --test test/mail/sending.test.js'] });
    workspace.lay({ 'src/view/view.ts': "import '../mail/mail.js';\n" });
    expect((await impact()).affected).toEqual(['src/mail', 'src/view']);
  });

  test("follows a package's name and an alias, and uses the repository's runner", async () => {
    workspace.lay(PACKAGES);
    expect((await workspace.must('impact', { path: 'packages/base/src/index.ts' })).data).toMatchObject({
      affected: ['packages/base', 'packages/app'],
      tests: ['npx --no-install jest --runTestsByPath packages/app/src/index.test.ts'],
    });
  });
});

describe('tests that go through a built program', () => {
  const cliTest = (...words) => `import 'vitest';\nimport { run } from '../run.js';\nrun(...${json(words)});\n`;
  const PROGRAM = {
    'package.json': json({
      name: 'shop',
      scripts: {
        test: 'vitest run --project quick',
        'test:e2e': 'node build.js && vitest run --project=slow test/e2e/',
      },
    }),
    'vitest.config.js': `const SLOW = ['test/e2e/*.test.js'];
      export default { test: { projects: [
        { test: { name: 'quick', include: ['test/**/*.test.js'], exclude: [...SLOW] } },
        { test: { name: 'slow', include: SLOW } },
        { test: { name: 'again', include: ['test/**'] } }] } };`,
    'src/cli/money.js': "import '../core/ledger.js';\nexport default { name: 'refund', help: 'Pay back' };\n",
    'src/cli/lists.js': "program.command('order list [DAY]');\nprogram.command('order');\n",
    'src/cli/power.js': "function flip(name) { return { name, help: '' }; }\nflip('mute');\nflip('on');\n",
    'src/core/ledger.js': '',
    'src/core/limits.js': "export const why = 'more than the daily maximum';\n",
    'test/run.js': "import 'node:child_process';\n",
    'test/e2e/a.test.js': cliTest('refund', '7'),
    'test/e2e/b.test.js': cliTest('order', 'is more than the daily maximum'),
    'test/limits.test.js': "import 'vitest';\nimport '../src/cli/lists.js';\n",
  };
  const e2e = (name) => `node build.js && npx --no-install vitest run --project slow test/e2e/${name}.test.js`;

  test.each([
    ['src/cli/money.js', [e2e('a')]],
    ['src/core/ledger.js', [e2e('a')]],
    ['src/core/limits.js', [e2e('b')]],
    ['src/cli/lists.js', [e2e('b'), 'npx --no-install vitest run --project quick test/limits.test.js']],
  ])('are found for %s, with their project and set-up', async (path, tests) => {
    workspace.lay(PROGRAM);
    expect((await workspace.must('impact', { path })).data.tests).toEqual(tests);
  });

  test.each([
    ['Make refund round up', ['src/cli/money.js']],
    ['Sort what order list prints, and show the refund', ['src/cli/lists.js']],
    ['The refund command is slow', ['src/cli/money.js']],
    ['cli_refund is slow', ['src/cli/money.js']],
    ['Even on Sundays, mute should work', ['src/cli/power.js']],
    ['Change the order of the lines', []],
  ])('devTask finds the command in %j', async (task, files) => {
    workspace.lay(PROGRAM);
    expect((await workspace.must('devTask', { task })).data.files).toEqual(files);
  });
});

describe('consistency', () => {
  test('wants one version, and every workspace that is listed', async () => {
    workspace.lay(PACKAGES);
    expect(await consistencyOf(workspace)).toEqual([]);
    workspace.lay({
      'package.json': json({ name: 'all', version: '1.0.1', workspaces: ['packages/*', 'gone'] }),
      'package-lock.json': json({ version: '1.0.1', packages: { '': { version: '0.9.0' } } }),
    });
    expect(await consistencyOf(workspace)).toEqual([
      'error package.json:3',
      'error package-lock.json:5',
      'error package.json:4',
    ]);
  });

  test('asks for a VERSION file only where several packages state a version', async () => {
    const { VERSION, ...packages } = PACKAGES;
    workspace.lay({ 'package.json': json({ name: 'one', version: '1.0.0' }) });
    expect(await consistencyOf(workspace)).toEqual([]);
    workspace.lay(packages);
    expect(await consistencyOf(workspace)).toEqual(['warning VERSION:1']);
  });

  test.each([
    [{ VERSION: 'v1\n', 'package.json': '{}' }, 'error VERSION:1'],
    [{ 'package.json': '{\n"name": }' }, 'error package.json:2'],
    [{ 'package.json': '{}', 'pnpm-workspace.yaml': 'packages:\n  - a\n  - "b' }, 'error pnpm-workspace.yaml:3'],
    [{ 'package.json': Buffer.alloc(64) }, 'error package.json:1'],
  ])('finds what is malformed: %#', async (files, place) => {
    workspace.lay(files);
    expect(await consistencyOf(workspace)).toEqual([place]);
  });
});

describe('build', () => {
  const sandboxed = testWith('bwrap');

  sandboxed('compiles a folder with only a tsconfig.json, whatever its name, and places its errors', async () => {
    const module = '--watch $(x)';
    workspace.lay({
      [`${module}/tsconfig.json`]: json({ compilerOptions: { outDir: 'dist', rootDir: 'src' } }),
      [`${module}/src/a.ts`]: "\nexport const a: number = 'a';\n",
    });
    const { exit, data } = await workspace.call('build', { module });
    expect(exit).not.toBe(0);
    expect(data.findings).toEqual([
      {
        severity: 'error',
        path: `${module}/src/a.ts`,
        line: 2,
        column: 14,
        message: expect.stringContaining('TS2322'),
      },
    ]);
    workspace.lay({ [`${module}/src/a.ts`]: 'export const a: number = 7;\n' });
    await workspace.must('build', { module });
    expect(workspace.read(`${module}/dist/a.js`)).toContain('7');
  });

  sandboxed("uses the workspace's tsc, and fails with its output where that has no diagnostic", async () => {
    workspace.lay({ ...SHOP, 'node_modules/typescript/bin/tsc': "console.log('out of memory'); process.exit(3);" });
    const { exit, text, data } = await workspace.call('build');
    expect(exit).not.toBe(0);
    expect(text).toMatch(/exit code 3[\s\S]*out of memory/);
    expect(data.findings).toEqual([]);
  });

  sandboxed('builds a workspace after what it needs', async () => {
    workspace.lay(PACKAGES);
    const { data } = await workspace.call('build', { module: '@x/app' });
    expect(data.commands.map((command) => command.split(' ')[2])).toEqual([
      'packages/base/tsconfig.json',
      'packages/app/tsconfig.json',
    ]);
  });
});

describe('devTask', () => {
  const statuses = ({ data }) =>
    data.steps.map(({ step, status }) => `${step} ${status}`).filter((each) => !each.endsWith('planned'));

  test.each([
    [{ task: 'Round CartTotal in the view.' }, ['src/cart']],
    [{ task: 'Make mail shorter' }, ['src/mail']],
    [{ task: 'Add src/money/tax.ts' }, ['src/money']],
    [{ task: 'Make it faster', module: 'view' }, ['src/view']],
    [{ task: 'Make it faster' }, []],
  ])('plans %j', async (input, modules) => {
    workspace.lay(SHOP);
    const result = await workspace.must('devTask', input);
    expect(result.data.modules).toEqual(modules);
    expect(statuses(result)).toEqual([]);
  });

  testWith('bwrap')('runs only the test that is named, only after a clean build, and edits nothing', async () => {
    workspace.lay({ ...SHOP, 'test/money.test.js': testOf('../src/money/cents.js', 'false') });
    const before = workspace.state();
    const named = await workspace.must('devTask', { task: 'Mend cents.js, see cart.test.js', runTests: true });
    expect(statuses(named)).toEqual(['build passed', 'tests passed', 'traps passed', 'consistency passed']);
    const nearest = await workspace.call('devTask', { task: 'Mend cents.js', runTests: true });
    expect(nearest.text).toMatch(/^error: failed: tests\n[\s\S]*wrong sum/);
    expect(statuses(await workspace.must('devTask', { task: 'Mend cents.js', verify: true }))).toHaveLength(3);
    expect(workspace.state()).toEqual(before);

    workspace.lay({ VERSION: '2.0.0', 'src/money/types.ts': 'export type Cents = Nothing;\n' });
    const broken = await workspace.call('devTask', { task: 'Mend cents.js', runTests: true });
    expect(statuses(broken)).toEqual(['build failed', 'tests skipped', 'traps passed', 'consistency failed']);
  });
});

test.each([
  ['moduleGraph', {}, {}, 'no package.json or pom.xml'],
  ['moduleGraph', {}, { 'package.json': '{,' }, 'package.json:1: not valid JSON'],
  ['moduleGraph', { module: 'mony' }, SHOP, 'src/money'],
  ['impact', { path: 'src/gone.ts' }, SHOP, 'there is no'],
  ['impact', { path: '..' }, SHOP, 'outside the workspace'],
  ['build', {}, { 'package.json': '{}' }, 'nothing to build'],
  ['build', { module: '--help' }, SHOP, 'no module is called'],
  ['mvnBuild', { module: '.' }, SHOP, 'not a module of a Maven'],
  ['devTask', { task: ' ' }, SHOP, 'task'],
])('%s refuses %j', async (tool, input, files, why) => {
  workspace.lay(files);
  const before = workspace.state();
  const { exit, text } = await workspace.call(tool, input);
  expect(exit).not.toBe(0);
  expect(text).toContain(why);
  expect(workspace.state()).toEqual(before);
});

test('a source that is broken, binary or huge is named, and spoils no other', async () => {
  workspace.lay({
    ...SHOP,
    'src/mail/a.ts': '\nimport {{',
    'src/mail/b.ts': Buffer.alloc(99),
    'src/mail/c.js': '0;'.repeat(600_000),
  });
  const graph = await workspace.must('moduleGraph');
  expect(locationsOf(graph.data.drift)).toEqual([
    'warning src/mail/a.ts:2',
    'warning src/mail/b.ts:1',
    'warning src/mail/c.js:1',
  ]);
  expect(edgesOf(graph)['src/cart']).toEqual(['src/money']);
});

test('our own repository is consistent, and keeps to its layers', async ({ onTestFinished }) => {
  const ours = createWorkspace({ root: ROOT });
  onTestFinished(ours.close);
  expect(await consistencyOf(ours)).toEqual([]);
  const graph = await ours.must('moduleGraph');
  expect(graph.data.drift).toEqual([]);
  expect(edgesOf(graph)).toMatchObject({ 'src/text': [], 'src/contracts': ['src/text'] });
  expect(edgesOf(graph)['src/driver']).toContain('src/page');
  const { tests } = (await ours.must('impact', { path: 'src/driver/state/cookies.ts' })).data;
  expect(tests[0]).toMatch(/setup\.js.* --project slow test\/tools\/cookie\.test\.js/);
}, 150_000);
