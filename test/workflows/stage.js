// A Chrome that Surefoot attaches to, and a person's stand-in in its one tab.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, vi } from 'vitest';
import { startSite } from '../../fixtures/server/site.js';
import { runCommand } from '../../src/daemon/command.ts';
import { SessionService } from '../../src/daemon/service.ts';
import { createCli, PATIENT, replyOf, startChrome, until } from '../support/cli.js';
import { personAt } from '../support/person.js';

/** With no mouse attached, a page would show the widgets that it has for a phone. */
const WITH_MOUSE = [
  '--window-size=1280,900',
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
];

export function useStage() {
  vi.setConfig({ testTimeout: 180_000 });
  const cli = createCli();
  const folder = join(cli.folder, 'session');
  let service;

  const stage = {
    cli,
    site: undefined,
    chrome: undefined,
    tab: undefined,
    person: undefined,
    closeTab: ({ id }) => fetch(`http://127.0.0.1:${stage.chrome.port}/json/close/${id}`),

    /** Runs a command line in this process. */
    async run(...argv) {
      const request = { argv: [...argv, '--cdp', stage.chrome.port], cwd: cli.folder, startedAt: Date.now() };
      return replyOf(await runCommand(service, { ...request, env: cli.env }, {}));
    },

    async must(...argv) {
      const reply = await stage.run(...argv, ...PATIENT);
      expect(reply.exit, reply.text).toBe(0);
      return reply;
    },

    /** Records the workflow `flow`, and returns the reply's data. */
    async record(address, work) {
      const url = new URL(address, stage.site.origin).href;
      await stage.must('call', 'workflow_record', JSON.stringify({ name: 'flow', url }));
      await work(stage.person);
      return JSON.parse((await stage.must('workflow', 'finish', '--json')).stdout);
    },

    replay: (values = {}) =>
      stage.must(
        'workflow',
        'run',
        'flow',
        '--yes',
        ...Object.entries(values).flatMap((pair) => ['--param', pair.join('=')]),
      ),

    /** Starts `workflow record` as a process, and waits until it watches. */
    async startRecording(...argv) {
      const recording = cli.start('workflow', 'record', ...argv, '--cdp', stage.chrome.port, ...PATIENT);
      let ended;
      recording.reply.then((reply) => (ended = reply));
      await until('it is recording', () => ended || recording.output.stderr.includes('Do the task once'));
      expect(ended?.text).toBeUndefined();
      return recording;
    },
  };

  beforeAll(async () => {
    mkdirSync(folder);
    stage.site = await startSite();
    stage.chrome = await startChrome(join(cli.folder, 'profile'), 'about:blank', WITH_MOUSE);
  });

  beforeEach(async () => {
    const old = await stage.chrome.tabs();
    const opened = await fetch(`http://127.0.0.1:${stage.chrome.port}/json/new?about:blank`, { method: 'PUT' });
    stage.tab = await opened.json();
    for (const tab of old) await stage.closeTab(tab);
    await until('one tab is left', async () => (await stage.chrome.tabs()).length === 1);
    stage.person = await personAt(stage.tab);
    await stage.person.send('Network.clearBrowserCookies');
    stage.site.reset();
    service = new SessionService(cli.home, folder, { lasting: false });
  });

  afterEach(async () => {
    stage.person.leave();
    await service.stop(true);
    for (const file of ['workflows', 'secrets.json']) rmSync(join(cli.home, file), { recursive: true, force: true });
  });

  afterAll(async () => {
    await stage.chrome?.close();
    await stage.site?.close();
    await cli.close();
  });

  return stage;
}

/** Each step as one line, without its expectations. */
export const linesOf = ({ workflow }) =>
  workflow.steps
    .slice(1)
    .map((step) => [step.do, step.on, step.value, step.checked, step.secret].flat().filter(Boolean).join(' '));

export const samplesOf = ({ workflow }) =>
  Object.fromEntries(Object.entries(workflow.parameters).map(([name, { sample }]) => [name, sample]));
