// The server as a process: who may reach it, what it prints, and what it leaves behind.
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { coldCli, useSite } from '../cli/hooks.js';
import { listeningAddresses, processesOf } from '../cli/processes.js';
import { createCli, ROOT, startProcess, until } from '../support/cli.js';
import { connect, startHttp } from './client.js';

const site = await useSite();
const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
};
const nothingRuns = (cli) => until('the browser has ended', () => processesOf(cli).length === 0);

async function post(url, headers, message = INITIALIZE) {
  const json = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const sent = request(url, { method: 'POST', headers: { ...json, ...headers } }).end(JSON.stringify(message));
  const [response] = await once(sent, 'response');
  await once(response.resume(), 'end');
  return response;
}

describe('over HTTP', async () => {
  const cli = createCli();
  const server = await startHttp(cli);
  afterAll(() => server.close().then(cli.close));

  test.each([
    ['the token', 200, server.headers],
    ['the token and a local Origin', 200, { ...server.headers, origin: 'http://localhost:6274' }],
    ['no token', 401, {}],
    ['an empty token', 401, { authorization: 'Bearer ' }],
    ['a wrong token', 401, { authorization: `${server.headers.authorization}x` }],
    ['a foreign Origin', 403, { ...server.headers, origin: 'https://shop.example' }],
    ['an opaque Origin', 403, { ...server.headers, origin: 'null' }],
    ['a foreign Host', 403, { ...server.headers, host: 'shop.example' }],
    ['a session that it does not know', 404, { ...server.headers, 'mcp-session-id': 'gone' }],
  ])('a request with %s gets %i', async (_, status, headers) => {
    expect((await post(server.url, headers)).statusCode).toBe(status);
  });

  test('it listens on loopback only', () => {
    expect(listeningAddresses(server.pid)).toEqual(['127.0.0.1']);
  });

  test('of many clients that never say goodbye, the one that is in use stays', async () => {
    const join = async () => (await post(server.url, server.headers)).headers['mcp-session-id'];
    const ping = async (id) => {
      const headers = { ...server.headers, 'mcp-session-id': id };
      return (await post(server.url, headers, { jsonrpc: '2.0', id: 2, method: 'ping' })).statusCode;
    };
    const [busy, idle] = [await join(), await join()];
    for (let count = 0; count < 40; count++) await join().then(() => ping(busy));
    expect([await ping(busy), await ping(idle)]).toEqual([200, 404]);
  });

  test('a port that is taken, one that is none and a short token are explained', async () => {
    expect((await cli.run('mcp', '--http', new URL(server.url).port)).text).toContain('cannot listen on port');
    expect(await cli.run('mcp', '--http', '0.0.0.0:80')).toMatchObject({ exit: 2 });
    const other = coldCli();
    other.env.SUREFOOT_MCP_TOKEN = 'short';
    expect(await other.run('mcp', '--http', '0')).toMatchObject({ exit: 2 });
  });

  test('SUREFOOT_MCP_TOKEN is taken, and not printed', async () => {
    const other = coldCli();
    other.env.SUREFOOT_MCP_TOKEN = 'a-token-of-my-own-choice';
    const { url, close } = await startHttp(other);
    onTestFinished(close);
    expect((await post(url, { authorization: 'Bearer a-token-of-my-own-choice' })).statusCode).toBe(200);
    expect((await close()).text).not.toContain('my-own-choice');
  });

  test('the browser ends with the server', async () => {
    const mcp = await connect({ transport: 'http' });
    await mcp.open(site.origin);
    expect(processesOf(mcp.cli)).not.toEqual([]);
    await mcp.close();
    await nothingRuns(mcp.cli);
  });
});

test('stdout has nothing but protocol, and the browser and its profile end when the client leaves', async () => {
  const cli = coldCli();
  const { child, output, reply } = startProcess([process.execPath, join(ROOT, 'dist', 'cli.cjs'), 'mcp'], {
    env: cli.env,
    stdio: 'pipe',
  });
  const actions = [{ do: 'open', value: site.page('<script>console.log("noise"); oops()</script>Hello') }];
  const params = { name: 'page_act', arguments: { actions, timeout: 45 } };
  for (const message of [
    INITIALIZE,
    { jsonrpc: '2.0', method: 'notifications/initialized' },
    { jsonrpc: '2.0', id: 2, method: 'tools/call', params },
  ])
    child.stdin.write(`${JSON.stringify(message)}\n`);
  await until('the page is open', () => output.stdout.includes('Hello'));
  expect(processesOf(cli)).not.toEqual([]);

  child.stdin.end();
  const { stdout, exit } = await reply;
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([1, 2].map((id) => ({ jsonrpc: '2.0', id })));
  expect(exit).toBe(0);
  await nothingRuns(cli);
  expect(readdirSync(join(cli.home, 'private', 'mcp')).filter((name) => name.startsWith('profile-'))).toEqual([]);
});

test("--session shares the command line's session, which outlives the client", async () => {
  const cli = coldCli();
  cli.env.SUREFOOT_SESSION = 'shared';
  const opened = await cli.must('open', site.page(`<button onclick="this.after('Hello')">Greet</button>`));
  const mcp = await connect({ cli, flags: ['--session', 'shared'] });
  const clicked = await mcp.act({ do: 'click', on: opened.ref('button "Greet"'), expect: { text: 'Hello' } });
  expect(clicked.verdict).toBe('verified');
  await mcp.client.close();
  expect(await cli.truth('document.body.innerText')).toContain('Hello');
});
