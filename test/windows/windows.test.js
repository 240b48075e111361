// The built package in the Node of Windows. It is one file, so that Wine and the browser start once.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { startSite } from '../../fixtures/server/site.js';
import { addCustomer, batchIn, customers, hold, onceEach, postsTo } from '../batch/support.js';
import { PATIENT, ROOT, startChrome, until } from '../support/cli.js';
import { serve } from '../support/server.js';
import { HAS_WINDOWS, IS_REAL, onWindows, startWindows } from './windows.js';

const CLI = onWindows(join(ROOT, 'dist', 'cli.cjs'));
const literal = JSON.stringify;

describe.runIf(HAS_WINDOWS || process.env.CI)('on Windows', () => {
  let windows;
  let site;
  let chrome;
  let folder;
  let home;

  const at = (...path) => join(folder, ...path);
  const recordOf = (name, session = 'default') => JSON.parse(fs.readFileSync(join(home, 'sessions', session, name)));
  const start = (argv, { env, cwd } = {}) =>
    windows.start([CLI, ...argv], { cwd, env: { SUREFOOT_HOME: onWindows(home), ...env } });
  const attached = (...argv) => [...argv, '--cdp', chrome.port, ...PATIENT];

  async function must(argv, options) {
    const reply = await start(argv, options).reply;
    expect(reply.exit, reply.text).toBe(0);
    return reply;
  }

  function lay(...path) {
    fs.mkdirSync(dirname(at(...path)), { recursive: true });
    fs.writeFileSync(at(...path), '');
    return onWindows(at(...path));
  }

  /** A small MCP client. */
  async function connect(program) {
    let requests = 0;
    const send = (message) => program.write(`${literal({ jsonrpc: '2.0', ...message })}\n`);
    const messages = () => program.output.stdout.split('\n').slice(0, -1).map(JSON.parse);
    const ask = (method, params) => {
      const id = ++requests;
      send({ id, method, params });
      return { id, answer: () => until(`${method} is answered`, () => messages().find((each) => each.id === id)) };
    };
    const clientInfo = { name: 'test', version: '1' };
    await ask('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo }).answer();
    send({ method: 'notifications/initialized' });
    const begin = (name, input) => ask('tools/call', { name, arguments: { timeout: 45, ...input } });
    return { send, begin, call: async (name, input) => (await begin(name, input).answer()).result };
  }

  beforeAll(async () => {
    folder = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'surefoot Büro ')));
    home = at('home');
    site = await startSite();
    [windows, chrome] = await Promise.all([startWindows(folder), startChrome(at('chrome'), site.page('<p>Start'))]);
  });
  beforeEach(() => site.reset());
  afterAll(async () => {
    if (windows) await start(['stop', ...PATIENT]).reply;
    await Promise.all([windows?.close(), chrome?.close(), site.close()]);
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  });

  test('the command line starts a daemon, and saves a record by a ref with no @', async () => {
    const page = await must(attached('open', `${site.origin}/customers`));
    await must(attached('fill', 'label=Name', 'Zoë 李', 'label=Email', 'z@example.test', 'label=Credit limit', '5'));
    const saved = await must(attached('click', page.ref('button "Save"').slice(1), '--expect-text', 'Zoë 李'));
    expect([saved.verdict, saved.text]).toEqual(['verified', expect.stringContaining('Zoë 李')]);
    expect(site.records.customers.filter(({ name }) => name === 'Zoë 李')).toHaveLength(1);
  });

  test('no file is made under the name of a device', async () => {
    const { exit, text } = await start(attached('screenshot', '--output', 'NUL')).reply;
    expect([exit, text]).toEqual([2, expect.stringContaining('for a device')]);
    expect(fs.readdirSync(folder)).not.toContain('NUL');
  });

  test('what Git Bash took for a path is read as it was typed, and a real file stays one', async () => {
    const server = await serve(() => '<form action=/orders><input name=path><button>Go</button></form>');
    lay('Git', 'usr', 'bin', 'msys-2.0.dll');
    fs.writeFileSync(at('Git', 'fill.js'), 'document.forms[0].path.value += "?"');
    const root = onWindows(at('Git')).replaceAll('\\', '/');
    const bash = { env: { MSYSTEM: 'MINGW64', PATH: onWindows(at('Git', 'usr', 'bin')) } };
    await must(attached('open', server.origin));
    await must(attached('fill', 'input', `${root}/month`), bash);
    await must(attached('eval', `${root}/fill.js`), bash);
    expect((await must(attached('click', 'button', `--expect-url=${root}/orders`), bash)).verdict).toBe('verified');
    expect(server.requests.at(-1)).toMatchObject({ path: '/orders', query: { path: '/month?' } });
  });

  test('a batch that is killed goes on, and sends each row once', async () => {
    const rows = customers(2);
    const batch = batchIn({ home, folder }, addCustomer(site), rows);
    const argv = attached(...batch.argv, '--key', 'email', '--yes');
    const write = hold(site, ({ method }) => method === 'POST');
    const first = start(argv);
    await write.reached;
    first.kill();
    await first.reply;
    write.release();
    await until('the row is stored', () => site.records.customers.some(({ email }) => email === rows[0].email));
    await must(argv);
    expect(postsTo(site)).toEqual(onceEach(rows));
    expect(batch.reportText('csv')).toContain(rows[1].email);
  });

  test('the setting for a client starts an MCP server that acts, calls off, and has a folder for files', async () => {
    const copy = at('user', 'Local', 'Packages', 'Claude_1', 'LocalCache', 'Roaming', 'Claude');
    fs.mkdirSync(copy, { recursive: true });
    fs.mkdirSync(at('user', 'Downloads'));
    const env = {
      USERPROFILE: onWindows(at('user')),
      APPDATA: onWindows(at('user', 'Roaming')),
      LOCALAPPDATA: onWindows(at('user', 'Local')),
    };
    await must(['mcp', 'install', 'claude-desktop', '--session', 'default', '--cdp', chrome.port], { env });
    const setting = JSON.parse(fs.readFileSync(join(copy, 'claude_desktop_config.json'))).mcpServers.surefoot;
    expect(setting.command).toMatch(/^[A-Z]:\\.*node\.exe$/i);

    const server = await serve(({ method }) =>
      method === 'GET' ? `<button onclick="fetch('/notes', { method: 'POST' })">Note</button>` : {},
    );
    // As a desktop application starts it.
    const cwd = `${process.env.SystemRoot ?? 'C:\\windows'}\\System32`;
    const program = windows.start(setting.args, { cwd, env: { ...env, ...setting.env, PATH: '' } });
    const mcp = await connect(program);
    const actions = [
      { do: 'open', value: server.origin },
      { do: 'click', on: 'button' },
    ];
    expect(await mcp.call('page_act', { actions })).toMatchObject({ isError: false });
    expect(server.writes()).toHaveLength(1);

    // Calls run one at a time, so the last is answered only if the daemon has given this one up.
    const script = `fetch('/waiting').then(() => new Promise(() => {}))`;
    const waiting = mcp.begin('page_eval', { script, timeout: 900 });
    await until('the script runs', () => server.loads('/waiting') > 0);
    mcp.send({ method: 'notifications/cancelled', params: { requestId: waiting.id } });
    expect(await mcp.call('page_text', { output: 'page.md' })).toMatchObject({ isError: false });
    expect(fs.readFileSync(at('user', 'Downloads', 'Surefoot', 'page.md'), 'utf8')).toContain('Note');
    program.end();
    expect((await program.reply).exit).toBe(0);
  });

  test("the daemon does nothing for a client that lacks the password of the session's folder", async () => {
    await must(attached('tab'));
    const request = {
      argv: ['open', `${site.origin}/uninvited`],
      cwd: onWindows(folder),
      startedAt: Date.now(),
      env: {},
    };
    const lines = [request, request].map((each) => `${literal(each)}\n`).join('');
    const heard = await windows.evaluate(`
      import { connect } from 'node:net';
      let heard = '';
      const socket = connect(${literal(recordOf('pipe.json').address)}, () => socket.write(${literal(lines)}));
      socket.on('data', (text) => (heard += text)).on('close', () => console.log(JSON.stringify(heard)));`);
    expect([heard, site.requests.filter(({ path }) => path === '/uninvited')]).toEqual(['', []]);
  });

  test("a program that has taken a dead daemon's pipe, and its process id, is told nothing", async () => {
    const address = `\\\\.\\pipe\\surefoot-test-${crypto.randomUUID()}`;
    const other = windows.startScript(`
      import { createServer } from 'node:net';
      createServer((socket) => {
        socket.on('error', () => {}).on('data', (text) => process.stderr.write(text)).once('data', () => socket.write('hello\\n'));
      }).listen(${literal(address)}, () => console.log(process.pid));
      process.stdin.resume().on('end', () => process.exit());`);
    const pid = Number(await until('it listens', () => other.output.stdout));
    const pipe = { version: 1, address, pid, password: 'old', countersign: 'unseen' };
    fs.mkdirSync(join(home, 'sessions', 'taken'), { recursive: true });
    fs.writeFileSync(join(home, 'sessions', 'taken', 'pipe.json'), literal(pipe));

    const reply = await start(['--session', 'taken', 'fill', 'input', 'private', ...PATIENT]).reply;
    other.end();
    expect(reply.text).toContain('nothing was sent');
    expect((await other.reply).stderr).toMatch(/^(old\n)+$/);
  });

  test('stop kills a daemon that is stuck', async () => {
    const trigger = at('freeze');
    const freezing = `const { existsSync, renameSync } = require('node:fs'), file = ${literal(onWindows(trigger))};
      setInterval(() => {
        if (!process.argv[1].endsWith('daemon.cjs') || !existsSync(file)) return;
        renameSync(file, file + 'd');
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120_000);
      }, 20).unref();`;
    fs.writeFileSync(at('freezing.cjs'), freezing);
    const env = { NODE_OPTIONS: `--require ${literal(onWindows(at('freezing.cjs')))}` };
    await must(['stop', ...PATIENT]);
    await must(attached('tab'), { env });
    const { pid } = recordOf('pipe.json');
    fs.writeFileSync(trigger, '');
    await until('it is stuck', () => fs.existsSync(`${trigger}d`));

    expect(JSON.parse((await must(['stop', '--json', '--timeout', '6s'])).stdout)).toMatchObject({ killed: true });
    const isTaken = `import { isTaken } from './src/system/process-marks.ts'; console.log(isTaken(${pid}));`;
    expect(await windows.evaluate(isTaken)).toBe(false);
  });

  test('a process is ended with its children, and a stamp does not pass to the next with its id', async () => {
    const parent = windows.startScript(`
      import { spawn } from 'node:child_process';
      import { stampOf } from './src/hosts/node/owner.ts';
      const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120_000)'], { stdio: 'ignore' });
      console.log(JSON.stringify([process.pid, child.pid].map(stampOf)));`);
    onTestFinished(parent.kill);
    const stamps = await until('it has started', () => parent.output.stdout);
    const seen = await windows.evaluate(
      `import { Deadline } from './src/contracts/deadline.ts';
      import { isRunning, pidIn } from './src/hosts/node/owner.ts';
      import { isTaken } from './src/system/process-marks.ts';
      import { killTree } from './src/system/programs.ts';
      const stamps = ${stamps};
      const before = stamps.map(isRunning);
      killTree(pidIn(stamps[0]));
      const ended = await new Deadline(30_000).poll(async () => !stamps.map(pidIn).some(isTaken));
      const reused = isRunning(stamps[0].replace(/^\\d+/, process.pid));
      console.log(JSON.stringify({ before, ended, reused }));`,
      { env: { PATH: '' } },
    );
    expect(seen).toEqual({ before: [true, true], ended: true, reused: false });
  });

  test('a file is replaced once another program lets go of it', async () => {
    const seen = await windows.evaluate(`
      import fs from 'node:fs';
      import { once } from 'node:events';
      import { Worker } from 'node:worker_threads';
      import { replaceFile } from './src/system/files.ts';
      import { writeOutput } from './src/system/output-file.ts';
      // It holds the file until a draft has been seen beside it for some time.
      const scanner = \`const fs = require('node:fs'), fd = fs.openSync('held', 'r');
        require('node:worker_threads').parentPort.postMessage('open');
        let looks = 0;
        const timer = setInterval(() => {
          if (!fs.readdirSync('.').some((name) => name.startsWith('.held-')) || ++looks < 5) return;
          fs.closeSync(fd);
          clearInterval(timer);
        }, 10);\`;
      const seen = [];
      fs.writeFileSync('held', 'old');
      for (const write of [
        () => replaceFile('held', 'record'),
        () => writeOutput(process.cwd() + '/held', async (draft) => fs.writeFileSync(draft, 'output')),
      ]) {
        const worker = new Worker(scanner, { eval: true });
        await once(worker, 'message');
        await write();
        await worker.terminate();
        seen.push(fs.readFileSync('held', 'utf8'));
      }
      console.log(JSON.stringify(seen));`);
    expect(seen).toEqual(['record', 'output']);
  });

  test('programs are found by `Path` and PATHEXT, and a browser where Windows keeps it', async () => {
    const tool = lay('my tools', 'tool.PY');
    const edge = lay('Programs', 'Microsoft', 'Edge', 'Application', 'msedge.exe');
    const found = await windows.evaluate(`
      import { requireChrome } from './src/hosts/node/chrome/find.ts';
      import { systemFlags } from './src/hosts/node/chrome/system-flags.ts';
      import { ownEnvironment } from './src/hosts/node/environment.ts';
      import { findOnPath } from './src/system/programs.ts';
      delete process.env.PATH;
      process.env.Path = ${literal(`"${onWindows(at('my tools'))}"`)};
      const tool = findOnPath('tool', { ...ownEnvironment(), PATHEXT: '.EXE;.PY' });
      const edge = requireChrome('.', { ProgramFiles: ${literal(onWindows(at('Programs')))} });
      console.log(JSON.stringify({ tool, edge, flags: systemFlags() }));`);
    expect(found).toEqual({ tool, edge, flags: ['--do-not-de-elevate', '--edge-skip-compat-layer-relaunch'] });
  });

  // Wine has no Chrome of Windows's.
  test.runIf(IS_REAL)('a browser of its own starts, and ends with stop', async () => {
    await must(['--session', 'own', 'open', `${site.origin}/customers`, ...PATIENT]);
    const pid = Number.parseInt(recordOf('session.json', 'own').browserProcess, 10);
    await must(['--session', 'own', 'stop', ...PATIENT]);
    expect(site.requests.map(({ path }) => path)).toContain('/customers');
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  });
});
