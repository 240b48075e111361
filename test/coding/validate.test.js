import { chmodSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findOnPath } from '../../src/system/programs.ts';
import { ROOT } from '../support/cli.js';
import { createWorkspace, testWith, useWorkspace } from './support.js';

const workspace = useWorkspace();

/** Each of `expected` is a part of one finding, and there is no other. */
async function expectFindings(type, path, expected) {
  const { exit, data, text } = await workspace.call('validate', { type, path });
  const found = data.findings?.map((each) => `${each.path}:${each.line} ${each.severity} ${each.message}`) ?? text;
  expect(found).toEqual(expected.map((part) => expect.stringContaining(part)));
  expect(exit === 0).toBe(!expected.some((part) => part.includes(' error')));
  return text;
}

describe('a plugin', () => {
  const MANIFEST = { format: 1, name: 'tea', version: '1.0.0', description: 'Tea.', entry: 'dist/index.js' };
  const json = (value) => JSON.stringify(value, null, 2);
  const entry = (id, rest = "risk: 'read', run() {}") => `const brew = {
  description: 'Brews.', parameters: { type: 'object' },
  id: ${id},
  ${rest}
};
export default { tools: [brew] };`;
  const lay = (files) =>
    workspace.lay({
      'p/plugin.json': json(MANIFEST),
      'p/package.json': json({ name: 'tea', version: '1.0.0', type: 'module' }),
      ...files,
    });
  const SOURCE = { 'p/src/index.ts': entry("'tea_brew'") };

  test.each([
    [
      { 'p/plugin.json': json({ ...MANIFEST, version: '^1.0.0' }) },
      ['p/plugin.json:4 error version must be a literal'],
    ],
    [
      { 'p/plugin.json': json({ ...MANIFEST, description: undefined, dependsOn: [7] }) },
      [':1 error description is missing', ':7 error dependsOn[0]'],
    ],
    [{ 'p/plugin.json': json({ ...MANIFEST, dependsOn: ['tea'] }) }, [':7 error it depends on itself']],
    [{ 'p/plugin.json': json({ ...MANIFEST, entry: 'dist/other.js' }) }, [':6 error there is no "dist/other.js"']],
    [{ 'p/plugin.json': '{\n"name": "tea",\n oops }' }, ['p/plugin.json:3 error it is not JSON']],
    [{ 'p/plugin.json': `\ufeff${json(MANIFEST).replaceAll('\n', '\r\n')}` }, []],
    [
      { 'p/package.json': json({ name: 'coffee', version: '1.0.1' }) },
      ['package.json:2 error name must be "tea"', 'package.json:3 error version'],
    ],
    [{ 'p/package.json': '{' }, ['package.json:1 error it is not JSON']],
    [{ 'p/src/rules.ts': '\nconst = 1;' }, ['p/src/rules.ts:2 error']],
    [{ 'p/src/index.ts': entry("'brew'") }, ['p/src/index.ts:3 error tools[0].id must be a domain']],
    [{ 'p/src/index.ts': entry("'tea_brew'", "risk: 'read'") }, ['index.ts:1 error tools[0].run must be a function']],
    [{ 'p/src/index.ts': 'export const tools = [];' }, ['index.ts:1 error it must export a plugin as its default']],
    [{ 'p/src/index.ts': entry('idOf()') }, []],
    [{ 'p/src/index.ts': 'const a = { tools: [a, a] }; export { a as default };' }, []],
  ])('that is not built: %j', async (files, expected) => {
    lay({ ...SOURCE, ...files });
    await expectFindings('plugin', 'p', expected);
  });

  for (const [code, expected] of [
    [`console.log('hello');\n${entry("'tea' + '_brew'")}`, []],
    [entry("'tea' + 'brew'"), ['p/dist/index.js:3 error tools[0].id must be a domain']],
    [entry("'page_eval'"), [':3 error Surefoot has a tool page_eval already']],
    ["\nthrow new Error('no kettle');", ['p/dist/index.js:2 error it cannot be loaded: Error: no kettle']],
    [
      "import { writeFileSync } from 'node:fs'; writeFileSync('made', '');",
      [' error it cannot be loaded: Error: EROFS'],
    ],
  ]) {
    testWith('bwrap')(`that is built is run, and can change nothing: ${expected}`, async () => {
      lay({ 'p/dist/index.js': code });
      const before = workspace.state();
      await expectFindings('plugin', 'p/plugin.json', expected);
      expect(workspace.state()).toEqual(before);
    });
  }

  test('is judged by its source where there is no sandbox', async () => {
    lay({ 'p/dist/index.js': entry("'brew'") });
    workspace.env.PATH = workspace.outside;
    expect(await expectFindings('plugin', 'p', [':3 error tools[0].id'])).toContain('there is no sandbox');
  });

  test('whose build is stale is judged by its source', async () => {
    lay({ ...SOURCE, 'p/dist/index.js': 'throw 1' });
    utimesSync(join(workspace.root, 'p/dist/index.js'), 1, 1);
    expect(await expectFindings('plugin', 'p', [])).toContain('is older than its source');
  });
});

describe('a skill', () => {
  const skill = (front, body = 'Boil water.') => `---\n${front}\n---\n${body}\n`;
  const GOOD = 'name: tea\ndescription: Brews tea.';

  test.each([
    [
      skill(`${GOOD}\nlicense: MIT\nmetadata: { a: b }\nallowed-tools: coding.validate tab.console page_act browser_*`),
      [],
    ],
    [skill(`name: tea\ndescription: ${'😀'.repeat(1024)}`), []],
    [skill(`name: tea\ndescription: ${'a'.repeat(1025)}`), [':3 error description may have at most 1024']],
    [skill(`${GOOD}\ncompatibility: ${'a'.repeat(501)}`), [':4 error compatibility may have at most 500']],
    [skill('name: tea'), [':1 error description is missing']],
    [
      skill('name: Tea\ndescription: x'),
      [':2 error name must be lowercase', ':2 error name must be that of its folder'],
    ],
    [
      skill(`${GOOD}\nallowed-tools: page_act coding.raed`),
      [':4 error there is no tool "coding.raed"; the nearest is coding_read'],
    ],
    [skill(`${GOOD}\ntier: 1\nallowed-tools: page_act, page_read`), [':4 warning "tier"', ':5 warning allowed-tools']],
    [`\ufeff${skill(GOOD).replaceAll('\n', '\r\n')}`, [':1 warning some agents']],
    [skill('name: tea\ndescription: Use when: thirsty'), [':3 warning the description is not valid YAML']],
    [skill(`${GOOD}\nname: again`), [':4 error']],
    [skill(GOOD, ''), [':4 warning it has no instructions']],
    [
      skill(
        GOOD,
        '# Set up\n[a](SKILL.md#set-up) [b](https://tea.test) `[c](no.md)` `surefoot fill` `surefoot COMMAND`',
      ),
      [],
    ],
    [
      skill(
        GOOD,
        '```sh\n$ surefoot open <url> --json | jq .\nsurefoot navigate x # surefoot no\n```\n```js\nsurefoot no\n```',
      ),
      [],
    ],
    [
      skill(GOOD, '\n[a](gone.md)\n[b](#no)\n[c](../../x.md)\n`bash scripts/no.sh`'),
      [':6 error the link "gone.md"', ':7 warning the link "#no"', ':8 warning the link', ':9 warning there is no'],
    ],
    [
      skill(
        GOOD,
        '```\nsurefoot clik a \\\n  --json\ncd x && surefoot text --right\nsurefoot call page_raed\n```\n`page_akt {}`',
      ),
      [
        ':6 error there is no command "clik"',
        ':8 error text takes no --right',
        ':9 error there is no tool',
        ':11 error there is no tool',
      ],
    ],
    ['# Tea', [':1 error it must start with front matter']],
  ])('%#', async (text, expected) => {
    workspace.lay({ 'tea/SKILL.md': text });
    await expectFindings('skill', 'tea', expected);
  });

  test.for(['surefoot', 'surefoot-coding'])('our own, %s, is right', async (name, { onTestFinished }) => {
    const ours = createWorkspace({ root: ROOT });
    onTestFinished(ours.close);
    expect((await ours.call('validate', { type: 'skill', path: `skills/${name}` })).data.findings).toEqual([]);
  });
});

test.each([
  ["'use strict';\nreturn await fetch('/'); // eval(x)", []],
  ["'use strict';\n'document.write(1)'.length", []],
  ["await (async () => { 'use strict'; if (a) return 1; })()", []],
  ['document.title', [':1 warning it is not in strict mode']],
  ["'use strict';\n(() => { [].map(() => { return 1; }); })()", [':2 warning it has no result']],
  ["'use strict';\nconsole.log(1)", [':2 warning it has no result']],
  ["'use strict';\nwindow.eval('1');\ndocument['write']('a')", [':2 warning eval', ':3 warning document.write']],
  ['\nlet a = ;', ['a.js:2 error']],
  ["import a from 'b';", [':1 error']],
  ['['.repeat(100_000), [':1 error']],
])('a page script: %#', async (text, expected) => {
  workspace.lay({ 'a.js': text });
  await expectFindings('js', 'a.js', expected);
});

test.each([
  ['#!/bin/bash -e\nls', []],
  ['#!/bin/sh\nset -u -o errexit\nls', []],
  ['#!/bin/bash\n# set -e\necho "set -e"', [':1 warning it goes on']],
  ['set -e\nls', [':1 error it has no shebang']],
  ['#!/bin/bash\nset -e\necho "open', [':3 error']],
  ['#!/bin/bash\nset -e\necho $(if a; then b)', [':3 error']],
  ['#!/bin/bash\r\nset -e\r\n', [':1 error bash takes the CR']],
])('a bash script: %j', async (text, expected) => {
  workspace.lay({ 'a.sh': text });
  chmodSync(join(workspace.root, 'a.sh'), 0o755);
  await expectFindings('script', 'a.sh', expected);
});

test('a PowerShell script is parsed, or the reply says that it was not', async () => {
  workspace.lay({ 'a.ps1': '# param($a)\nif (' });
  const syntax = findOnPath('pwsh', process.env) ? [':2 error'] : [];
  const text = await expectFindings('script', 'a.ps1', [
    ...syntax,
    'warning it has no param block',
    'warning it goes on',
  ]);
  expect(text.includes('Its syntax was not checked')).toBe(syntax.length === 0);
});

test('a repository has one version', async () => {
  workspace.lay({ VERSION: '1.2.3\n', 'package.json': '{\n"name": "tea",\n"version": "1.2.3"\n}' });
  await expectFindings('repo-consistency', undefined, []);
  workspace.lay({ VERSION: '1.2.4\n' });
  await expectFindings('repo-consistency', '.', ['package.json:3 error the version is "1.2.3"']);
});

test.each([
  ['repo-consistency', 'a.py', 'takes no path'],
  ['js', undefined, 'path: is missing'],
  ['js', 'none.js', 'there is no "none.js"'],
  ['js', 'binary', 'is binary'],
  ['js', '../outside', 'outside the workspace'],
  ['js', 'large', 'at most 1000000'],
  ['script', 'large', 'too many for a script'],
  ['script', 'a.py', 'neither bash nor PowerShell'],
  ['script', 'deep.sh', 'deep.sh:2'],
  ['skill', 'large', 'too large for a skill'],
  ['skill', undefined, 'there is no "SKILL.md"'],
  ['plugin', undefined, 'there is no "plugin.json"'],
  ['plugin', 'a.py', 'is not a folder'],
])('%s %s fails clearly', async (type, path, cause) => {
  workspace.lay({
    binary: Buffer.from([0, 1, 2]),
    large: 'a;\n'.repeat(400_000),
    'a.py': '#!/usr/bin/env python3\n',
    'deep.sh': `#!/bin/bash\n${'$('.repeat(5000)}`,
  });
  const { exit, text } = await workspace.call('validate', { type, path });
  expect(text).toContain(cause);
  expect(exit).not.toBe(0);
});
