// The same limits through the command line, MCP and the library, as built.
import { createRequire } from 'node:module';
import { afterAll, expect, test, vi } from 'vitest';
import { useSite } from '../cli/hooks.js';
import { connect } from '../mcp/client.js';
import { createCli, PATIENT } from '../support/cli.js';
import { storeWorkflow } from '../workflows/flows.js';
import { everythingIn, store } from './support.js';

const { Surefoot } = createRequire(import.meta.url)('surefoot');
const site = await useSite();
const cli = createCli();
for (const name of ['SUREFOOT_HOME', 'CHROME_PATH']) vi.stubEnv(name, cli.env[name]);
afterAll(cli.close);

const SECRET = 'Zq7xKw2m-Vv9rT';
const AWAY = `${site.otherOrigin}/lab/away`;
const PAGE = site.page(`<form method="post" action="/lab/form">
  <input id="p" name="p" type="password" oninput="console.log(out.textContent = this.value)"><button>Go</button>
  </form><p id="out"></p><a href="${AWAY}">Away</a>`);
const FLAGS = ['--allow-site', '127.0.0.1', '--strict'];

const DOORS = {
  async 'the command line'() {
    return {
      act: (action) => cli.run('call', 'page_act', JSON.stringify({ actions: [action] }), ...FLAGS, ...PATIENT),
    };
  },
  async MCP() {
    const mcp = await connect({ cli, flags: ['--session', 'default', ...FLAGS] });
    return { act: mcp.act, close: () => mcp.client.close() };
  },
  async 'the library'() {
    const browser = new Surefoot({ allowedSites: ['127.0.0.1'], strict: true, timeoutMs: 45_000 });
    const act = (action) => (action.secret ? browser.fill(action.on, { secret: action.secret }) : browser.act(action));
    return { act, close: () => browser.close() };
  },
};

test.each(Object.keys(DOORS))('%s keeps to the sites, to strict mode and to secrets', async (name) => {
  store(cli.home, 'secrets', { secrets: { shop: { value: SECRET, origins: [site.origin] } } });
  const door = await DOORS[name]();
  const replies = [];
  for (const action of [
    { do: 'open', value: AWAY },
    { do: 'open', value: PAGE },
    { do: 'fill', on: '#p', secret: 'shop' },
    { do: 'click', on: 'button' },
    { do: 'click', on: 'a' },
  ])
    replies.push(await door.act(action));
  await door.close?.();
  expect(replies.map(({ verdict }) => verdict)).toEqual(['blocked', 'changed', 'verified', 'blocked', 'unmet']);
  expect(site.requests.filter(({ path }) => path.startsWith('/lab/'))).toEqual([]);
  expect(replies[2].text).toContain('‹secret shop›');
  expect(JSON.stringify(replies) + everythingIn(cli.home, /^secrets/)).not.toContain(SECRET);
});

test('a stream is cleared of secrets too', async () => {
  const { text } = await cli.run('console', '--follow', '--timeout', '4s');
  expect(text).toContain('‹secret shop›');
  expect(text).not.toContain(SECRET);
});

test('the library takes blocked sites, and refuses a list that is wrong or empty', async () => {
  const browser = new Surefoot({ session: 'default', blockedSites: ['localhost'], timeoutMs: 45_000 });
  expect([(await browser.open(AWAY)).summary, site.requests]).toEqual([expect.stringContaining('blocked site'), []]);
  for (const options of [
    { allowedSites: [] },
    { allowedSites: 'a.com' },
    { blockedSites: ['a.com/x'] },
    { strict: 'yes' },
  ])
    expect(() => new Surefoot(options)).toThrow(Object.keys(options)[0]);
});

test('only the user can force input', async () => {
  const page = site.page(`<button hidden onclick="fetch('/lab/forced')">Go</button>`);
  const steps = [
    { do: 'open', value: page },
    { do: 'click', on: 'button', force: true },
  ];
  storeWorkflow(cli, 'forced', { steps });
  const mcp = await connect({ cli, flags: ['--session', 'default', '--packs', 'workflows,saved', '--yes'] });
  const browser = new Surefoot({ session: 'default', timeoutMs: 45_000 });
  const replies = [
    await mcp.call('page_act', { actions: steps }),
    await mcp.call('workflow_run', { name: 'made-up', workflow: { steps } }),
    await mcp.call('workflow_run_forced', {}),
    await (await browser.workflowTools())[0].call({}),
  ];
  await mcp.client.close();
  for (const { text } of replies) expect(text).toContain('"force" is for the user alone');
  const forced = () => site.requests.filter(({ path }) => path === '/lab/forced');
  expect(forced()).toEqual([]);
  await cli.run('workflow', 'run', 'forced', ...PATIENT);
  expect(forced()).toHaveLength(1);
});
