// Saving and running workflows in a home of the test file's own.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeEach, expect, vi } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { createCli, PATIENT } from '../support/cli.js';

const paramFlags = (values) => Object.entries(values).flatMap((pair) => ['--param', pair.join('=')]);

/** `cli` runs real processes in that home. */
export function useOwnHome() {
  const cli = createCli();
  for (const name of ['SUREFOOT_HOME', 'CHROME_PATH']) vi.stubEnv(name, cli.env[name]);
  afterAll(() => rmSync(cli.folder, { recursive: true, force: true }));

  function write(file, content) {
    const path = join(cli.home, file);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, JSON.stringify({ version: 1, ...content }));
  }
  return {
    cli,
    write,
    store: (name, workflow) => write(`workflows/${name}.json`, workflow),
    read: (file) => readFileSync(join(cli.home, file), 'utf8'),
  };
}

export function useFlows() {
  const home = useOwnHome();
  const browser = useBrowser();
  beforeEach(() => {
    for (const file of ['workflows', 'config.json', 'secrets.json'])
      rmSync(join(home.cli.home, file), { recursive: true, force: true });
  });

  async function must(...argv) {
    const reply = await browser.run(...argv, ...PATIENT);
    expect(reply.exit, reply.text).toBe(0);
    return reply;
  }

  return {
    ...home,
    browser,
    must,
    trySave: (samples = {}, ...flags) => browser.run('workflow', 'save', 'flow', ...paramFlags(samples), ...flags),

    /** Saves the workflow `flow`, and returns the reply's data. */
    async save(samples = {}, ...flags) {
      return JSON.parse((await must('workflow', 'save', 'flow', ...paramFlags(samples), ...flags, '--json')).stdout);
    },

    run: (values = {}, ...flags) => browser.run('workflow', 'run', 'flow', ...paramFlags(values), ...flags),

    /** Runs `flow` as a batch does, and returns the attempt. A step that is meant to fail takes all of `stepMs`. */
    async attempt(params = {}, stepMs = 30_000) {
      const { data, lines } = await browser.call('workflow_run', { name: 'flow', params, stepMs });
      return { ...data.attempt, text: lines.join('\n') };
    },

    async verifies(params) {
      const { status, text } = await this.attempt(params);
      expect(status, text).toBe('verified');
    },
  };
}
