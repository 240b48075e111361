import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { version } from '../../package.json';
import { Mounts } from '../../src/coding/artifacts/npm/mounts.ts';
import { scaffold } from '../../src/coding/artifacts/scaffold.ts';
import { parseScript } from '../../src/coding/syntax.ts';
import { specOf } from '../../src/tools/for-models.ts';
import { useBrowser } from '../support/browser.js';
import { testWith, useWorkspace } from './support.js';

const workspace = useWorkspace();

// biome-ignore lint/suspicious/noTemplateCurlyInString: it must stay text
const AWKWARD = 'It\'s "seo": */ ${process.exit(1)} `x` $& \\\n---\nname: other # \u2028 é 😀';
const PLUGIN = {
  type: 'plugin',
  pluginName: 'sky-plugin',
  domain: 'weather',
  toolMethod: 'forecast',
  toolDescription: AWKWARD,
};

const contentOf = ({ data }, ending) => data.files.find(({ path }) => path.endsWith(ending)).content;
async function expectClean(type, path) {
  const { data, text } = await workspace.must('validate', { type, path });
  expect(data.findings).toEqual([]);
  return text;
}

describe('a plugin', () => {
  testWith('bwrap')('validates, builds, passes its test and mounts its tool', async () => {
    workspace.lay({ VERSION: '2.3.4\n' });
    await workspace.must('scaffold', { ...PLUGIN, template: 'example', basePackage: 'acme', write: true });
    const folder = 'plugins/sky-plugin';
    expect(await expectClean('plugin', folder)).toContain('is not built yet');
    expect(JSON.parse(workspace.read(`${folder}/plugin.json`))).toMatchObject({
      name: '@acme/sky-plugin',
      description: AWKWARD,
    });
    expect(JSON.parse(workspace.read(`${folder}/package.json`)).engines).toEqual({ surefoot: '>=2.3.4' });
    expect(workspace.read(`${folder}/src/index.ts`)).toContain('const weatherForecast:');

    await workspace.must('build', { module: folder });
    expect(await expectClean('plugin', folder)).toContain('It mounts weather_forecast.');
    expect((await workspace.must('shell', { command: 'npm test', workingDir: folder })).text).toMatch(/pass 12/);
    const code = `process.stdout.write((await import('./${folder}/dist/index.js')).default.tools[0].description)`;
    expect((await workspace.must('runCode', { language: 'js', code })).data.output).toBe(AWKWARD);
  });

  test('is only shown without write, with no trace of the example', async () => {
    const shown = await workspace.must('scaffold', { ...PLUGIN, toolDescription: 'Tells the weather.' });
    expect(shown.body).not.toMatch(/seo/i);
    expect(contentOf(shown, 'package.json')).toContain(`>=${version}`);
    expect(contentOf(await workspace.must('scaffold', { ...PLUGIN, pdkVersion: '9.0.0' }), 'package.json')).toContain(
      '>=9.0.0',
    );
    expect(workspace.state()).toEqual({});
  });
});

test('any description stays text, in TypeScript, JSON and YAML', async () => {
  const pieces = fc.constantFrom(...AWKWARD.split(' '), "'", '\\', '\r', '\0', ': ', '\ufeff');
  const texts = fc.array(fc.oneof(pieces, fc.string({ unit: 'binary', maxLength: 4 })), { maxLength: 8 });
  const property = fc.asyncProperty(texts, async (parts) => {
    const text = `<${parts.join('')}>`;
    const template = parts.length % 2 ? 'blank' : 'example';
    const plugin = await workspace.must('scaffold', { ...PLUGIN, template, toolDescription: text });
    const { tree, errors } = parseScript('index.ts', contentOf(plugin, 'index.ts'));
    expect(errors).toEqual([]);
    expect(new Mounts(tree).value.tools[0].description).toBe(text);
    expect(JSON.parse(contentOf(plugin, 'plugin.json')).description).toBe(text);
    const skill = await workspace.must('scaffold', { type: 'skill', name: '123', description: text, triggers: [text] });
    expect(parseYaml(contentOf(skill, 'SKILL.md').split(/^---$/m)[1])).toEqual({ name: '123', description: text });
  });
  await fc.assert(property, { seed: 8, numRuns: 25 });
});

test('a skill validates, with its triggers and tools', async () => {
  const request = { type: 'skill', name: 'price-watch', description: AWKWARD, write: true };
  await workspace.must('scaffold', {
    ...request,
    triggers: 'watch a price, is it cheaper',
    tools: ['tab.eval', 'coding.read'],
  });
  await expectClean('skill', '.agents/skills/price-watch');
  expect(workspace.read('.agents/skills/price-watch/SKILL.md')).toMatch(
    /^allowed-tools: tab.eval coding.read$.*"is it cheaper"/ms,
  );
});

describe('a shell script', () => {
  async function scaffolded(scriptType, shell) {
    const { data } = await workspace.must('scaffold', {
      type: 'script',
      name: `My ${scriptType}`,
      scriptType,
      shell,
      write: true,
    });
    await expectClean('script', data.files[0].path);
    return join(workspace.root, data.files[0].path);
  }

  test('in bash builds, deploys and runs, from any folder', async () => {
    const scripts = { build: 'mkdir -p dist && echo built > dist/out.txt', start: 'echo started' };
    workspace.lay({ 'package.json': JSON.stringify({ scripts }) });
    const [build, deploy, run] = [await scaffolded('build'), await scaffolded('deploy'), await scaffolded('run')];
    const how = {
      cwd: workspace.outside,
      encoding: 'utf8',
      env: { ...process.env, npm_config_update_notifier: 'false' },
    };
    const site = join(workspace.root, 'the site');
    expect(spawnSync(deploy, [site], how)).toMatchObject({ status: 1, stderr: expect.stringContaining('build first') });
    execFileSync(build, how);
    execFileSync(deploy, [site], how);
    expect(workspace.read('the site/out.txt')).toBe('built\n');
    expect(execFileSync(run, ['now'], how)).toMatch(/^started now$/m);
  });

  test.each(['build', 'deploy', 'run'])('in PowerShell validates: %s', async (scriptType) => {
    expect(await scaffolded(scriptType, 'ps1')).toMatch(/\.ps1$/);
  });
});

describe('a page script', () => {
  const browser = useBrowser();

  test.each([
    [
      'extract',
      { total: 1, items: [{ tag: 'h1', text: 'Green teas' }] },
      "document.querySelector('details').open",
      false,
    ],
    ['inject', { added: false, present: true }, "document.querySelectorAll('#injected-tea-note').length", 1],
    ['interact', { clicked: 0, opened: 0 }, "document.querySelector('details').open", true],
  ])('to %s validates, and can run twice on a real page', async (purpose, second, expression, truth) => {
    await workspace.must('scaffold', { type: 'js', name: 'teaNote', purpose, write: true });
    await expectClean('js', 'scripts/tea-note.js');
    await browser.open('<h1>Green  teas</h1><details><summary>More</summary>Sencha</details>');
    const run = () =>
      browser.call('page_eval', { file: join(workspace.root, 'scripts/tea-note.js') }, { asker: 'user' });
    expect((await run()).exit).toBe(0);
    expect((await run()).data.value).toMatchObject(second);
    expect(await browser.truth(expression)).toBe(truth);
  });
});

test.each([
  [{ ...PLUGIN, domain: undefined }, 'domain: is missing'],
  [{ ...PLUGIN, pluginName: '../up' }, 'pluginName: must be lowercase'],
  [{ ...PLUGIN, domain: 'coding' }, "Surefoot's own"],
  [{ ...PLUGIN, domain: 'Weather' }, 'must be a domain'],
  [{ ...PLUGIN, domain: 'page', toolMethod: 'eval' }, 'there is a tool page_eval already'],
  [{ ...PLUGIN, basePackage: 'ACME' }, 'must be a package name'],
  [{ ...PLUGIN, pluginName: 'taken' }, 'plugins/taken/plugin.json'],
  [{ type: 'skill', name: 'a--b', description: 'x' }, 'single inner hyphens'],
  [{ type: 'skill', name: 'a', description: 'x', tools: 'page_evl' }, 'the nearest is page_eval'],
  [{ type: 'js', name: "a'); evil('", purpose: 'inject' }, 'name: must be words'],
  [{ type: 'js', name: 'link', purpose: 'inject' }, '1 file is in the way'],
  [{ type: 'script', name: 'a' }, 'scriptType'],
  [{ type: 'website' }, 'type: must be'],
])('it refuses %j, and changes nothing', async (request, cause) => {
  workspace.lay({ 'plugins/taken/plugin.json': 'mine', 'scripts/link.js': { link: 'nowhere.js' } });
  const before = workspace.state();
  const { exit, text } = await workspace.call('scaffold', { ...request, write: true });
  expect(text).toContain(cause);
  expect(exit).not.toBe(0);
  expect(workspace.state()).toEqual(before);
});

test('a model is told of every parameter', () => {
  const { properties, required } = specOf(scaffold).inputSchema;
  expect(required).toEqual(['type']);
  expect(properties.type.enum).toEqual(['plugin', 'skill', 'js', 'script']);
  expect(Object.keys(properties)).toEqual(
    expect.arrayContaining(['pluginName', 'triggers', 'purpose', 'shell', 'write']),
  );
});
