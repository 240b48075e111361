// Saving and running workflows, each test with none stored.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeEach, expect } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { createCli, PATIENT } from '../support/cli.js';

const paramFlags = (values) => Object.entries(values).flatMap((pair) => ['--param', pair.join('=')]);

function write({ home }, file, content) {
  mkdirSync(dirname(join(home, file)), { recursive: true });
  writeFileSync(join(home, file), JSON.stringify({ version: 1, ...content }));
}

export const storeWorkflow = (browser, name, workflow) => write(browser, `workflows/${name}.json`, workflow);

export function useFlows() {
  const browser = useBrowser();
  const cli = createCli();
  afterAll(() => rmSync(cli.folder, { recursive: true, force: true }));
  beforeEach(() => {
    cli.env.SUREFOOT_HOME = browser.home;
    for (const file of ['workflows', 'config.json', 'secrets.json'])
      rmSync(join(browser.home, file), { recursive: true, force: true });
  });

  async function must(...argv) {
    const reply = await browser.run(...argv, ...PATIENT);
    expect(reply.exit, reply.text).toBe(0);
    return reply;
  }

  return {
    /** Real processes, in the browser's home. */
    cli,
    write: (file, content) => write(browser, file, content),
    read: (file) => readFileSync(join(browser.home, file), 'utf8'),
    store: (name, workflow) => storeWorkflow(browser, name, workflow),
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
