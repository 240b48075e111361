// A session with a real browser and the practice site, for one test file. Commands go through the same parser,
// registry and driver as on the command line, without a process for each. In the project `extension`, the registry and
// the driver are those of the real side panel.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, inject } from 'vitest';
import { startSite } from '../../fixtures/server/site.js';
import { Deadline } from '../../src/contracts/deadline.ts';
import { runCommand } from '../../src/daemon/command.ts';
import { SessionService } from '../../src/daemon/service.ts';
import { requireChrome } from '../../src/hosts/node/chrome/find.ts';
import { homeFolder } from '../../src/hosts/node/home.ts';
import { startPanelHost } from '../extension/host.js';
import { limitOf } from '../extension/limits.js';
import { callOf } from './calls.js';
import { replyOf } from './cli.js';

/** `withPage` runs a function, which must need nothing from around it, on the driver's current page. */
function startNodeHost({ home, folder }, env) {
  const service = new SessionService(home, folder);
  return {
    call: (request, client) => service.call(request, client),
    async withPage(use, argument) {
      const deadline = new Deadline(30_000);
      const { session } = await service.supervisor.connect({ headed: false }, { deadline, cwd: folder, env });
      return use(await session.page(deadline), argument);
    },
    forgetWrites: () => rmSync(join(folder, 'unsettled'), { recursive: true, force: true }),
    stop: () => service.supervisor.stop(true),
  };
}

/** Takes the pointer off the page. False if the tab is not as a next test can use it. */
async function tidyTab({ tabs, tab, deadline }) {
  if (tabs.all.length > 1 || tab.dialog) return false;
  tabs.takeEvents();
  const away = { type: 'mouseMoved', x: -1, y: -1 };
  return deadline.within(1000).allows(tab.session.send('Input.dispatchMouseEvent', away));
}

/**
 * Each test has a new tab, which costs more than most tests do. With `sharesTab` it has the last test's, unless that
 * failed. That is for tests that open a page first, leave nothing running in it, and read no history or log of the tab's.
 */
export function useBrowser({ inExtension = inject('host') === 'extension', sharesTab = false } = {}) {
  let hasPassed = false;
  let service;
  let env;
  const client = { signal: new AbortController().signal, journal: async () => undefined };

  const browser = {
    /** The practice site: see fixtures/README.md. It is reset before each test. */
    site: undefined,
    /** The session's folder, which is also the current folder of its commands. */
    folder: undefined,
    /** Its SUREFOOT_HOME, so that the developer's own settings are neither read nor changed. */
    home: undefined,
    /** What runs its calls. In the extension, see test/extension/host.js. */
    host: undefined,

    /** Runs a command line. `verdict` is the first word of an action's reply, and `error` for a failed read. */
    async run(...argv) {
      const request = { argv, cwd: browser.folder, startedAt: Date.now(), env };
      return replyOf(await runCommand(service, request, client));
    },

    /** Calls a tool as a model behind an MCP client does, and returns its `Result`. `how` changes the call. */
    call(tool, input, how = {}) {
      const call = callOf(tool, input, { asker: 'client', timeoutMs: 45_000, ...how });
      return service.call({ call, cwd: browser.folder, startedAt: Date.now(), env }, client);
    },

    /** Takes a blank tab, and closes the session's others. The new one comes first, or Chrome would make a new window. */
    freshTab: () =>
      service.freshTab?.() ??
      service.withPage(async ({ tabs, deadline }) => {
        await tabs.openNew(deadline);
        const fresh = tabs.current;
        while (tabs.all.length > 1) await tabs.close({ handle: tabs.all.find((tab) => tab !== fresh) }, deadline);
        tabs.takeEvents();
      }),

    /** Serves a page and opens it. */
    open: (html, options) => browser.visit(browser.site.page(html, options)),

    async visit(address) {
      const reply = await browser.run('open', new URL(address, browser.site.origin).href, '--timeout', '40s');
      if (reply.exit !== 0) throw new Error(reply.text);
      return reply;
    },

    /** The value of an expression in the current tab, read beside the registry and the engine. */
    async truth(expression) {
      const { result, exceptionDetails } = await service.withPage((page, call) => page.send('Runtime.evaluate', call), {
        expression,
        returnByValue: true,
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
      return result.value;
    },

    /** Starts a script that may hold the page up. `truth` would fail if the dialog were announced before its answer. */
    async setOff(script) {
      const expression = `void setTimeout(() => { ${script} })`;
      await service.withPage(({ tab }, call) => tab.session.send('Runtime.evaluate', call), { expression });
    },

    /** The requests that reached the server at a path. */
    requestsTo: (path) => browser.site.requests.filter((request) => request.path === path),
    /** The writes that reached the server at a path. */
    writesTo: (path) => browser.requestsTo(path).filter(({ method }) => !/GET|OPTIONS/.test(method)),
  };

  beforeAll(async () => {
    browser.site = await startSite();
    browser.folder = mkdtempSync(join(tmpdir(), 'surefoot-test-'));
    browser.home = mkdtempSync(join(tmpdir(), 'surefoot-home-'));
    const usual = requireChrome(homeFolder(process.env), process.env);
    env = { ...process.env, SUREFOOT_HOME: browser.home, CHROME_PATH: usual };
    service = inExtension ? await startPanelHost(browser.folder) : startNodeHost(browser, env);
    browser.host = service;
  });

  // So that no dialog, popup or spinning script outlives a test.
  beforeEach(async ({ task, skip }) => {
    const limit = inExtension && limitOf(task);
    if (limit) skip(limit);
    const keepsTab = sharesTab && hasPassed && (await service.withPage(tidyTab));
    if (!keepsTab) await browser.freshTab();
    browser.site.reset();
    await service.forgetWrites();
  });

  afterEach(({ task }) => {
    hasPassed = task.result.state === 'pass';
  });

  afterAll(async () => {
    await service.stop();
    await browser.site.close();
    for (const folder of [browser.folder, browser.home]) rmSync(folder, { recursive: true, force: true });
  });

  return browser;
}
