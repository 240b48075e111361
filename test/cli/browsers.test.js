import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { chromePath, PATIENT, until } from '../support/cli.js';
import { coldCli, useSite } from './hooks.js';
import { daemonsOf, processesOf } from './processes.js';

const site = await useSite();
const page = site.page('<h1>Direct</h1>');

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

/** It forwards nothing, and answers every request itself. */
const httpProxy = (credentials) =>
  listen(
    createServer(({ headers }, response) => {
      if (credentials && headers['proxy-authorization'] !== `Basic ${btoa(credentials)}`)
        response.writeHead(407, { 'Proxy-Authenticate': 'Basic realm="test"' }).end();
      else response.writeHead(200, { 'Content-Type': 'text/html', Connection: 'close' }).end('<h1>Proxied</h1>');
    }),
  );

const socksProxy = () =>
  listen(
    createTcpServer((socket) => {
      const page = 'HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<h1>Proxied</h1>';
      const answers = [Buffer.of(5, 0), Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0)];
      socket.on('data', () => (answers.length > 0 ? socket.write(answers.shift()) : socket.end(page)));
      socket.on('error', () => socket.destroy());
    }),
  );

test.skipIf(process.platform === 'win32')('--browser takes a relative path, over CHROME_PATH', async () => {
  const cli = coldCli();
  const script = `#!/bin/sh\nexec "${chromePath()}" --user-agent=mine "$@"\n`;
  writeFileSync(join(cli.folder, 'mine'), script, { mode: 0o755 });
  await cli.must('--browser', './mine', 'open', page);
  expect(await cli.truth('navigator.userAgent')).toBe('mine');
  await cli.must('--browser', './mine', 'snapshot');
  for (const [flags, state] of [
    [['--browser', chromePath()], `runs ${join(cli.folder, 'mine')}`],
    [['--proxy', '127.0.0.1:1'], 'has no proxy'],
    [['--headed'], 'has a headless browser'],
  ]) {
    expect(await cli.run(...flags, 'snapshot', ...PATIENT)).toMatchObject({
      exit: 2,
      text: expect.stringContaining(state),
    });
  }
});

test('a choice that cannot work is refused, and no password is repeated', async () => {
  const cli = coldCli();
  for (const [flags, exit, cause] of [
    [['--browser', 'chrom-beta'], 2, 'did you mean chrome-beta'],
    [['--browser', 'cft-canary'], 1, 'install --download --channel canary'],
    [['--profile', '../mine'], 2, 'cannot name a profile'],
    [['--cdp', '1', '--profile', 'work'], 2, '--profile cannot apply'],
    [['--proxy', 'socks5://ada:s3cret@127.0.0.1:1'], 2, 'cannot sign in'],
    [['--proxy', 'ftp://ada:s3cret@127.0.0.1:1'], 2, 'http, https or socks5'],
    [['--proxy', 'http://ada:s3cret/x@127.0.0.1:1'], 2, 'percent-encoded'],
    [['--proxy-bypass', 'localhost'], 2, 'needs a proxy'],
  ]) {
    const reply = await cli.run(...flags, 'snapshot', ...PATIENT);
    expect(reply).toMatchObject({ exit, text: expect.stringContaining(cause) });
    expect(reply.text).not.toContain('s3cret');
  }
});

test.each([
  ['http', httpProxy],
  ['socks5', socksProxy],
])('a %s proxy carries loopback too, unless that is bypassed', async (scheme, start) => {
  const cli = coldCli();
  const flags = ['--proxy', `${scheme}://${await start()}`, '--proxy-bypass', 'shop.test, localhost'];
  expect((await cli.must(...flags, 'open', page)).text).toContain('Proxied');
  expect(site.requests).toEqual([]);
  expect((await cli.must('open', page.replace(site.origin, site.otherOrigin))).text).toContain('Direct');
});

test("a proxy's password signs in, is kept nowhere, and is asked for again after a crash", async () => {
  const cli = coldCli();
  const server = await httpProxy('ada:s3cret/%');
  const proxy = `http://ada:s3cret%2F%25@${server}`;
  const opened = await cli.must('--proxy', proxy, 'open', page);
  expect(opened.text).toContain('Proxied');
  const record = readFileSync(join(cli.home, 'sessions/default/session.json'), 'utf8');
  expect(JSON.stringify([opened.text, record, processesOf(cli), await cli.must('session')])).not.toContain('s3cret');

  process.kill(daemonsOf(cli)[0].pid, 'SIGKILL');
  await until('the browser has ended', () => processesOf(cli).length === 0);
  expect((await cli.run('open', page, ...PATIENT)).text).toContain('Give --proxy again');
  cli.env.SUREFOOT_PROXY = `http://ada:wrong@${server}`;
  expect((await cli.run('open', page, ...PATIENT)).text).toMatch(/407|PROXY|AUTH/);
  expect(site.requests).toEqual([]);
});

test("a proxy's password and a site's are each given to the one that asks", async () => {
  const server = createServer(({ headers }, response) => {
    if (headers['proxy-authorization'] !== `Basic ${btoa('gate:open-sesame')}`)
      response.writeHead(407, { 'Proxy-Authenticate': 'Basic realm="proxy"' }).end();
    else if (headers.authorization !== `Basic ${btoa('ada:plum-tree')}`)
      response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="site"' }).end();
    else response.writeHead(200, { 'Content-Type': 'text/html' }).end('<h1>Inside</h1>');
  });
  const proxy = `gate:open-sesame@${await listen(server)}`;
  const reply = await coldCli().must('--proxy', proxy, 'open', page.replace('://', '://ada:plum-tree@'));
  expect(reply.text).toContain('heading "Inside"');
});
