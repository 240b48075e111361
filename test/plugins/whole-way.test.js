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
  'scaffold, validate, break, mend, build, add and call',
  async () => {
    const path = 'plugins/weather-plugin';
    const names = { pluginName: 'weather-plugin', domain: 'weather', toolMethod: 'forecast' };
    await it.must('coding_scaffold', { type: 'plugin', ...names, toolDescription: 'Read the forecast.', write: true });
    await it.must('coding_validate', { type: 'plugin', path });

    const file = `${path}/src/index.ts`;
    const [good, bad] = ['title: facts.title', 'title: facts.titel'];
    await it.must('coding_replace', { path: file, oldStr: good, newStr: bad });
    const [, line] = /index\.ts:(\d+)/.exec((await it.must('coding_grep', { pattern: 'titel' })).text);
    expect(await it.call('coding_build', { module: path })).toMatchObject({
      exit: 1,
      data: {
        findings: [{ severity: 'error', path: file, line: Number(line), message: expect.stringContaining('titel') }],
      },
    });
    await it.must('coding_replace', { path: file, oldStr: bad, newStr: 'title: facts.title.toUpperCase()' });

    expect(await finish(path, 'weather_forecast')).toMatchObject({
      title: 'FORECAST',
      problems: [{ rule: 'headings' }],
    });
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
