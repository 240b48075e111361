import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/system/package.ts';
import { testWith, useWorkspace } from './support.js';

const workspace = useWorkspace();
const modules = { node_modules: { link: realpathSync(join(PACKAGE_ROOT, 'node_modules')) } };
const TESTS = { 'cli-command': 2, 'agent-tool': 2, 'rest-endpoint': 4, 'test-class': 1 };

async function verified(type, name) {
  const { data, text } = await workspace.must('scaffoldFlow', { type, name, verify: true });
  expect(data).toMatchObject({ verified: true, findings: [] });
  if (type !== 'skill') expect(text).toMatch(new RegExp(`^${TESTS[type]} tests? passed`, 'm'));
  return { text, paths: data.files.map(({ path }) => path) };
}

testWith('bwrap', 'git')(
  'on our own repository, every type builds, passes its test and passes Biome',
  async () => {
    const tracked = execFileSync('git', ['ls-files', '-z'], { cwd: PACKAGE_ROOT, encoding: 'utf8' }).split('\0');
    for (const path of tracked.filter((each) => each && existsSync(join(PACKAGE_ROOT, each))))
      cpSync(join(PACKAGE_ROOT, path), join(workspace.root, path));
    workspace.lay(modules);

    const paths = [];
    for (const type of [...Object.keys(TESTS), 'skill']) {
      const flow = await verified(type, type === 'test-class' ? 'link list' : 'link check');
      if (type !== 'skill') expect(flow.text).toContain('by src/tsconfig.json.\n');
      paths.push(...flow.paths);
      // Biome breaks lines by their length, so the shortest and the longest name count too.
      for (const name of type === 'test-class' ? ['b', 'v'.repeat(32)] : ['a', 'w'.repeat(32)])
        paths.push(...(await workspace.must('scaffoldFlow', { type, name })).data.files.map(({ path }) => path));
    }
    expect(paths).toEqual(
      expect.arrayContaining(['src/cli/link-check.ts', 'src/tools/link-check.ts', 'src/mcp/link-check-service.ts']),
    );
    expect((await workspace.call('scaffoldFlow', { type: 'agent-tool', name: 'text' })).text).toContain(
      'page_text already',
    );
    const biome = ['check', '--error-on-warnings', '--vcs-enabled=false', ...paths];
    const { status, stderr } = spawnSync('node_modules/.bin/biome', biome, { cwd: workspace.root, encoding: 'utf8' });
    expect(status, stderr).toBe(0);
  },
  300_000,
);

testWith('bwrap')(
  "in a plain folder, every type passes with Node's own runner, and leaves only its files",
  async () => {
    const paths = [];
    for (const type of Object.keys(TESTS)) paths.push(...(await verified(type, 'delete')).paths);
    expect(
      Object.keys(workspace.state())
        .filter((path) => path.includes('.'))
        .sort(),
    ).toEqual(paths.sort());
  },
);

testWith('bwrap')("another repository's runner and tsconfig are used, and its own errors are told apart", async () => {
  workspace.lay({
    ...modules,
    'package.json': JSON.stringify({ type: 'module', devDependencies: { vitest: '*' } }),
    'tsconfig.json': JSON.stringify({
      compilerOptions: { module: 'nodenext', composite: true, types: [] },
      include: ['src'],
    }),
    'src/old.ts': 'export const wrong: number = "";',
    tests: {},
  });
  expect((await verified('rest-endpoint', 'UserProfile')).text).toContain('Other files have 1 error');
  expect(workspace.read('tests/user-profile-endpoint.test.ts')).toMatch(/'vitest'.*user-profile-handler\.js'/s);
});

testWith('bwrap')('a type error and a failing test each fail the verification', async () => {
  workspace.lay({
    'package.json': '{}',
    'tsconfig.json': JSON.stringify({ compilerOptions: { lib: ['es2022'], types: [] }, include: ['src'] }),
    'src/Kettle.ts': "export class Kettle {}\nthrow new Error('no water');",
    'src/tea-pot.ts': 'export const size = 1;\nexport type Size = number;',
  });
  const build = await workspace.call('scaffoldFlow', { type: 'rest-endpoint', name: 'tea', verify: true });
  expect(build.text).toMatch(/^src\/api\/tea-handler.ts:7:\d+: error: .*Request.*The test was not run/ms);
  const run = await workspace.call('scaffoldFlow', { type: 'test-class', name: 'kettle', verify: true });
  expect(run.text).toMatch(/test\/kettle.test.ts:1: error: the test failed.*no water/s);
  expect([build, run].map(({ exit, data }) => [exit > 0, data.verified])).toEqual([
    [true, false],
    [true, false],
  ]);
  expect((await verified('test-class', 'TeaPot')).paths).toEqual(['test/tea-pot.test.ts']);
});

test('b4-cli-command is cli-command, and neither replaces a file', async () => {
  await workspace.must('scaffoldFlow', { type: 'b4-cli-command', name: 'brew' });
  const before = workspace.state();
  expect((await workspace.call('scaffoldFlow', { type: 'cli-command', name: 'brew' })).text).toContain(
    '2 files are in the way',
  );
  expect(workspace.state()).toEqual(before);
});

test.each([
  [{}, '../up', 'name: must be words'],
  [{}, '1st', 'name: must be words'],
  [{ 'package.json': '{ oops' }, 'brew', 'package.json is not valid JSON'],
  [{ src: 'a file' }, 'brew', '"src" is not a folder'],
])('with %j it refuses %s, and changes nothing', async (files, name, cause) => {
  workspace.lay(files);
  const before = workspace.state();
  expect((await workspace.call('scaffoldFlow', { type: 'agent-tool', name })).text).toContain(cause);
  expect(workspace.state()).toEqual(before);
});
