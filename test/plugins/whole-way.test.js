// From nothing to a tool on a real page, with no step outside the tools.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { startSite } from '../../fixtures/server/site.js';
import { testWith } from '../coding/support.js';
import { ROOT } from '../support/cli.js';
import { useSession } from './session.js';

const test = testWith('bwrap');
const it = useSession();
const TEST_MS = 240_000;
let site;
beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

/** Builds, checks and adds a plugin, and gives what its tool says of a page with no h1. */
async function finish(path, tool) {
  await it.must('coding_build', { module: path });
  expect((await it.must('coding_validate', { type: 'plugin', path })).text).toContain(`It mounts ${tool}.`);
  await it.must('coding_shell', { command: 'node --test', workingDir: path });
  const { ticket } = (await it.call('plugin_add', { path })).data;
  await it.must('ticket_confirm', { ticket });
  await it.open(site.page('<title>Forecast</title><p>Rain'));
  return (await it.must(tool, { errorsOnly: true })).data.value;
}

test(
  'a blank plugin: a wrong call does not compile, and a model cannot approve the mended one',
  async () => {
    const path = 'plugins/weather-plugin';
    const names = { pluginName: 'weather-plugin', domain: 'weather', toolMethod: 'forecast' };
    await it.must('coding_scaffold', { type: 'plugin', ...names, toolDescription: 'Read the forecast.', write: true });
    await it.must('coding_validate', { type: 'plugin', path });
    await it.open(site.page('<title>Forecast</title><h1>Rain</h1>'));

    const file = `${path}/src/index.ts`;
    const edit = (oldStr, newStr) => it.must('coding_replace', { path: file, oldStr, newStr });
    const trial = { path, tool: 'weather_forecast' };
    await edit('{ texts }', "{ texts, text: (await context.call('page_text', { no: 'body' })).data.text?.trim() }");
    const [, line] = /index\.ts:(\d+)/.exec((await it.must('coding_grep', { pattern: 'no: ' })).text);
    expect(await it.call('coding_tryPlugin', trial)).toMatchObject({
      exit: 1,
      data: { findings: [{ path: file, line: Number(line), message: expect.stringContaining("'no'") }] },
    });
    await edit('no: ', 'on: ');

    const model = { asker: 'client', yes: true };
    const asked = await it.call('coding_tryPlugin', trial, model);
    expect(asked.exit).not.toBe(0);
    expect((await it.call('ticket_confirm', { ticket: asked.data.ticket }, model)).exit).not.toBe(0);
    expect((await it.must('plugin_list')).data.plugins).toEqual([]);

    const { ticket } = (await it.call('coding_tryPlugin', trial)).data;
    expect((await it.must('ticket_confirm', { ticket })).data.value).toEqual({ texts: ['Rain'], text: '# Rain' });
    await it.must('coding_replace', { path: file, oldStr: '.trim()),', newStr: '.toUpperCase()),' });
    expect((await it.must('coding_tryPlugin', trial, { yes: true })).data).toMatchObject({
      replaced: true,
      value: { texts: ['RAIN'] },
    });
  },
  TEST_MS,
);

test(
  'an adapter from the template sets its control, and passes its own test',
  async () => {
    const path = 'plugins/stars';
    await it.must('coding_scaffold', { type: 'plugin', template: 'adapter', pluginName: 'stars', write: true });
    const stars = [1, 2, 3].map((value) => `<button data-value=${value}>★</button>`).join('');
    const onclick = "this.setAttribute('value', event.target.dataset.value)";
    await it.open(site.page(`<star-rating id=r value=1 onclick="${onclick}">${stars}</star-rating>`));
    const input = { actions: [{ do: 'fill', on: '#r', value: '3' }] };
    const { data } = await it.must('coding_tryPlugin', { path, tool: 'page_act', input }, { yes: true });
    expect(data.verdict).toBe('verified');
    expect(await it.truth("r.getAttribute('value')")).toBe('3');
    await it.must('coding_shell', { command: 'node --test', workingDir: path });
  },
  TEST_MS,
);

test(
  'a clone of the example under a new stem builds and runs',
  async () => {
    cpSync(join(ROOT, 'examples', 'seo-plugin'), join(it.folder, 'seo-plugin'), { recursive: true });
    await it.must('coding_scaffoldFromExample', { path: 'seo-plugin', stem: 'Tide', write: true });
    expect(await finish('tide-plugin', 'tide_check')).toMatchObject({
      title: 'Forecast',
      problems: [{ rule: 'headings' }],
    });
  },
  TEST_MS,
);
