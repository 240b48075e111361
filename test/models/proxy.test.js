// Every name here leads to a server of this file, on loopback.
import dns from 'node:dns';
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { createModel } from '../../src/agent/models/index.ts';
import { httpTransport, mount } from '../../src/agent/mounts.ts';
import { proxiedFetch } from '../../src/hosts/node/proxied-fetch.ts';
import { listen } from '../support/model.js';
import { asker, KEY, mock } from './mock.js';
import { WIRES } from './wire.js';

beforeEach(() => {
  vi.spyOn(dns, 'lookup').mockImplementation((_, options, done) =>
    options?.all ? done(null, [{ address: '127.0.0.1', family: 4 }]) : (done ?? options)(null, '127.0.0.1', 4),
  );
});

/** It passes plain requests on, and answers a request for a tunnel with `status`. */
async function startProxy(status = 403) {
  const seen = [];
  const note = ({ method, url, headers }) => seen.push({ line: `${method} ${url}`, headers });
  const server = createServer((request, response) => {
    note(request);
    const { port, pathname: path } = new URL(request.url);
    const { method, headers } = request;
    const onward = forward({ host: '127.0.0.1', port, path, method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  server.on('connect', (request, socket) => {
    note(request);
    socket.end(`HTTP/1.1 ${status} No\r\n\r\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { host: `127.0.0.1:${server.address().port}`, seen, close };
}

function modelAt(baseUrl, env) {
  const sources = { env: { OPENAI_COMPATIBLE_API_KEY: KEY }, providers: {}, fetch: proxiedFetch(env) };
  return asker(createModel({ model: WIRES.compatible.model, baseUrl }, sources, { firstWaitMs: 1 }));
}

test.each([
  ['llm.corp.test', { HTTP_PROXY: 'http://PROXY' }, true],
  ['llm.corp.test', { http_proxy: 'PROXY', HTTP_PROXY: 'not one' }, true],
  ['llm.corp.test', { http_proxy: '', HTTP_PROXY: 'PROXY', NO_PROXY: 'other.test,orp.test' }, true],
  ['llm.corp.test', { HTTP_PROXY: 'PROXY', NO_PROXY: 'other.test, corp.test' }, false],
  ['llm.corp.test', { HTTP_PROXY: 'PROXY', no_proxy: '.corp.test' }, false],
  ['llm.corp.test', { HTTP_PROXY: 'PROXY', no_proxy: '*' }, false],
  ['llm.corp.test', { HTTPS_PROXY: 'PROXY' }, false],
  ['llm.corp.test', {}, false],
  ['127.0.0.1', { HTTP_PROXY: 'PROXY' }, false],
  ['localhost', { HTTP_PROXY: 'not one' }, false],
])('a model at %s with %j is asked through the proxy: %s', async (host, variables, isProxied) => {
  const proxy = await startProxy();
  const server = await mock(WIRES.compatible, [{ text: 'Hello.' }]);
  const baseUrl = server.baseUrl.replace('127.0.0.1', host);
  const env = JSON.parse(JSON.stringify(variables).replaceAll(/(?<!_)PROXY/g, proxy.host));
  expect((await modelAt(baseUrl, env).ask()).text).toBe('Hello.');
  expect(server.requests).toHaveLength(1);
  expect(proxy.seen.map(({ line }) => line)).toEqual(isProxied ? [`POST ${baseUrl}/chat/completions`] : []);
});

test.each([
  ['HTTPS_PROXY', 407, /needs a password/],
  ['https_proxy', 403, /refuses the connection with 403/],
  ['HTTP_PROXY', 403, /refuses the connection with 403/],
])(
  '%s is asked for a tunnel, with its password and without the key, and its %i is explained',
  async (name, status, why) => {
    const proxy = await startProxy(status);
    const { message } = await modelAt('https://llm.corp.test/v1', {
      [name]: `http://ada:p%40ss@${proxy.host}`,
    }).failure();
    expect(proxy.seen).toMatchObject([
      { line: 'CONNECT llm.corp.test:443', headers: { 'proxy-authorization': `Basic ${btoa('ada:p@ss')}` } },
    ]);
    expect(JSON.stringify(proxy.seen)).not.toContain(KEY);
    expect(message).toContain(`the proxy in ${name}, ${proxy.host}, `);
    expect(message).toMatch(why);
  },
);

test('a proxy that is down or misspelt is named, without its password, and is not gone around', async () => {
  const proxy = await startProxy();
  const server = await mock(WIRES.compatible, [{ text: 'Hello.' }]);
  await proxy.close();
  const failureWith = async (HTTP_PROXY) =>
    (await modelAt(server.baseUrl.replace('127.0.0.1', 'llm.corp.test'), { HTTP_PROXY }).failure()).message;
  expect(await failureWith(`ada:secret@${proxy.host}`)).toBe(
    `the proxy in HTTP_PROXY, ${proxy.host}, cannot be reached (ECONNREFUSED)`,
  );
  for (const scheme of ['ftp://ada:secret', 'http://ada:100%'])
    expect(await failureWith(`${scheme}@${proxy.host}`)).toBe(
      'HTTP_PROXY is not the address of an http or https proxy',
    );
  expect(server.requests).toEqual([]);
});

test('an MCP server is reached through the proxy', async () => {
  const proxy = await startProxy();
  const handler = createMcpHandler(() => {
    const crm = new McpServer({ name: 'crm', version: '1' });
    crm.registerTool('find', { description: 'Finds a customer.' }, () => ({ content: [] }));
    return crm;
  });
  const server = await listen(toNodeHandler(handler));
  onTestFinished(server.close);
  const url = `${server.origin.replace('127.0.0.1', 'crm.corp.test')}/mcp`;
  const transport = () =>
    httpTransport({ url, headers: { 'x-team': 'north' } }, proxiedFetch({ HTTP_PROXY: proxy.host }));
  const { tools, close } = await mount({ crm: transport }, expect.unreachable, new AbortController().signal);
  await close();
  expect(tools.map(({ spec }) => spec.name)).toEqual(['mcp_crm_find']);
  expect(proxy.seen[0]).toMatchObject({ line: `POST ${url}`, headers: { 'x-team': 'north' } });
});
