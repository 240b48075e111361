import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { SessionService } from '../../src/daemon/service.ts';
import { callOf } from '../support/calls.js';
import { chromePath } from '../support/cli.js';
import { writePlugin } from './support.js';

/** One session in this process, with an empty folder and no plugin before each test. Its browser starts if it is needed. */
export function useSession() {
  let around;
  let service;
  let env;
  const it = {
    folder: undefined,
    home: undefined,

    /** Calls a tool as the user, and returns its `Result` with all its `text`. `how` changes the call. */
    async call(tool, input = {}, how = {}) {
      const call = callOf(tool, input, { asker: 'user', timeoutMs: 45_000, ...how });
      const result = await service.call({ call, cwd: it.folder, startedAt: Date.now(), env }, {});
      return { ...result, text: [...result.lines, result.body ?? ''].join('\n').trimEnd() };
    },

    async must(tool, input, how) {
      const result = await it.call(tool, input, how);
      if (result.exit !== 0) throw new Error(result.text);
      return result;
    },

    add: (...plugin) => it.must('plugin_add', { path: writePlugin(it.folder, ...plugin) }, { yes: true }),
    act: (...actions) => it.call('page_act', { actions }),
    open: (value) => it.must('page_act', { actions: [{ do: 'open', value }] }),
    truth: async (script) => (await it.must('page_eval', { script })).data.value,
  };
  beforeAll(() => {
    around = mkdtempSync(join(tmpdir(), 'surefoot-plugins-'));
    [it.folder, it.home] = [join(around, 'work'), join(around, 'home')];
    mkdirSync(it.home);
    env = { ...process.env, SUREFOOT_HOME: it.home, CHROME_PATH: chromePath() };
    service = new SessionService(it.home, it.home, { lasting: false });
  });
  beforeEach(() => {
    for (const folder of [it.folder, join(it.home, 'plugins')]) rmSync(folder, { recursive: true, force: true });
    mkdirSync(it.folder);
  });
  afterAll(async () => {
    await service.stop(true);
    rmSync(around, { recursive: true, force: true });
  });
  return it;
}
