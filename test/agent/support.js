// The loop in this process, on a real browser, with a model whose replies a test lists.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { startSite } from '../../fixtures/server/site.js';
import { DEFAULT_LIMITS } from '../../src/agent/limits.ts';
import { runTask } from '../../src/agent/loop.ts';
import { Toolbox } from '../../src/agent/toolbox.ts';
import { ownLink } from '../../src/daemon/link.ts';
import { TOOLS } from '../../src/tools/index.ts';
import { chromePath } from '../support/cli.js';

export const call = (tool, input = {}) => ({ calls: [{ tool, input }] });
export const act = (...actions) => call('page_act', { actions });
/** For an action that waits out its time for what never comes. */
export const briefly = (...actions) => call('page_act', { actions, timeout: 3 });
export const open = (value, expect) => ({ do: 'open', value, expect });
export const reload = (expect) => ({ do: 'reload', expect });
export const click = (on, expect) => ({ do: 'click', on, expect });
export const fill = (on, value, more) => ({ do: 'fill', on, value, ...more });

export const FILL_ADA = [
  fill('#new-name', 'Ada Lovelace'),
  fill('#new-email', 'ada@example.test'),
  fill('#new-creditLimit', '5000'),
];
export const ADA = { text: ['Ada Lovelace', '$5,000.00'] };
export const save = (expect) => click('role=button[name="Save"]', expect);
export const CLAIM = { text: 'Done! It was saved.' };

/** A page that shows "Row 7" until the server has had a write, which is how `button` removes it. */
export function rowPage(site, button) {
  site.onRequest(({ method }) => void (method !== 'GET' && site.records.customers.splice(0)));
  return site.page(`<p id="row"></p>${button}<script>
    fetch('/api/records').then((reply) => reply.json()).then(({ customers }) => customers.length && row.append('Row 7'));
  </script>`);
}

/** A reply may be a function of the prompt and the listener. After the last, the model claims success. */
function modelOf(replies) {
  const prompts = [];
  return {
    name: 'scripted/test',
    sees: true,
    prompts,
    async reply(prompt, listener) {
      const next = replies[prompts.push(prompt) - 1] ?? CLAIM;
      const { text = '', calls = [] } = (typeof next === 'function' ? await next(prompt, listener) : next) ?? CLAIM;
      const usage = { input: 1000, cached: 0, output: 10 };
      return { text, calls: calls.map((each) => ({ id: crypto.randomUUID(), ...each })), usage };
    },
  };
}

/** Returns the ending, with the chat's events and all that the model was asked. */
async function runWith(toolbox, replies, options = {}) {
  const { task = 'Do the task', events = [], signal = new AbortController().signal, limits, ...rest } = options;
  const model = modelOf(replies);
  const agent = {
    model,
    toolbox,
    approver: async () => 'nobody',
    briefing: { skills: [], secrets: {}, allowedSites: [] },
    limits: { ...DEFAULT_LIMITS, ...limits },
    pictures: false,
    onEvent: () => undefined,
    ...rest,
  };
  const ending = await runTask(agent, task, events, signal);
  const results = events.filter(({ type }) => type === 'result').map(({ text }) => text);
  return { ...ending, events, results, prompts: model.prompts };
}

export function useAgent() {
  let folder;
  let link;
  const send = (request, signal) => link.call({ timeoutMs: 40_000, ...request, browser: {} }, { signal });
  const agent = {
    site: undefined,
    run: (replies, { tools = TOOLS.filter(({ pack }) => pack === 'core'), ...options } = {}) =>
      runWith(new Toolbox({ tools, send }), replies, options),
    /** Runs on a page that the user has opened: a path of the site, or HTML. */
    async on(page, replies, options) {
      const url = page.startsWith('/') ? agent.site.origin + page : agent.site.page(page);
      await agent.asUser('page_act', { actions: [open(url)] });
      return agent.run(replies, options);
    },
    async asUser(tool, input) {
      const result = await link.call({
        tool,
        input,
        authority: { asker: 'user', yes: true },
        timeoutMs: 50_000,
        browser: {},
      });
      if (result.exit !== 0) throw new Error(result.lines.join('\n'));
      return result;
    },
    writes: () => agent.site.requests.filter(({ method }) => method !== 'GET'),
  };
  beforeAll(async () => {
    agent.site = await startSite();
    folder = mkdtempSync(join(tmpdir(), 'surefoot-agent-'));
    const env = { ...process.env, SUREFOOT_HOME: join(folder, 'home'), CHROME_PATH: chromePath() };
    link = ownLink('test', { cwd: folder, env });
  });
  beforeEach(() => {
    agent.site.reset();
    // Or a write that one test left unsettled would make the next test's a repeat.
    rmSync(join(folder, 'home', 'private', 'test', 'unsettled'), { recursive: true, force: true });
  });
  afterAll(async () => {
    await link.close();
    await agent.site.close();
    rmSync(folder, { recursive: true, force: true });
  });
  return agent;
}
