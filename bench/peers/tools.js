// How each tool spells a step. `start` gets a place to run in, and the port of a browser; with none, the tool starts
// its own. It gives `open`, `snapshot`, `click` and `close`. Over MCP it also gives `fill`, which takes several fields,
// and either `waitFor` or, if an action takes its expectation along, `submit`.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromePath, ROOT } from '../../test/support/cli.js';
import { commandLine, mcpServer } from './doors.js';

const MODULES = join(ROOT, 'bench', 'node_modules');
const CHROME_FLAGS = ['--disable-background-networking', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];

export const versionOf = (name) => JSON.parse(readFileSync(join(MODULES, name, 'package.json'), 'utf8')).version;
const script = (name) => [process.execPath, join(MODULES, '.bin', name)];

const surefoot = (port) => [process.execPath, join(ROOT, 'dist', 'cli.cjs'), '--yes', ...(port ? ['--cdp', port] : [])];

/** The native program, without the Node script that npm puts before it. */
function agentBrowser(place, port) {
  const program = join(MODULES, 'agent-browser', 'bin', `agent-browser-${process.platform}-${process.arch}`);
  chmodSync(program, 0o755);
  const browser = port
    ? { AGENT_BROWSER_CDP: port }
    : { AGENT_BROWSER_EXECUTABLE_PATH: chromePath(), AGENT_BROWSER_ARGS: CHROME_FLAGS.join('\n') };
  return { program, place: { ...place, env: { ...place.env, ...browser } } };
}

function playwrightConfig({ folder }, port) {
  const launchOptions = { executablePath: chromePath(), headless: true, args: CHROME_FLAGS, chromiumSandbox: false };
  const browser = port
    ? { cdpEndpoint: `http://127.0.0.1:${port}` }
    : { browserName: 'chromium', isolated: true, launchOptions };
  const file = join(folder, 'playwright.json');
  writeFileSync(file, JSON.stringify({ browser }));
  return file;
}

/** `settles` says that a click waits for the work that it started, and `hasOneSnapshot` that its default is the whole. */
export const TOOLS = {
  'Surefoot MCP': {
    async start(place, port) {
      const { call, close } = await mcpServer([...surefoot(port), 'mcp'], place);
      const act = (actions, timeout = 60) => call('page_act', { actions, timeout });
      const fills = (fields) => fields.map(({ ref, value }) => ({ do: 'fill', on: `@${ref}`, value }));
      return {
        settles: true,
        open: (value) => call('page_act', { actions: [{ do: 'open', value }] }),
        snapshot: ({ whole = false } = {}) => call('page_read', { all: whole, timeout: 120 }),
        click: (ref) => call('page_act', { actions: [{ do: 'click', on: `@${ref}` }] }),
        fill: (fields) => act(fills(fields)),
        submit: ({ fields = [], button, expect, lookAt, ms }) =>
          act([...fills(fields), { do: 'click', on: `@${button}`, expect, lookAt }], ms / 1000),
        close,
      };
    },
  },

  'Surefoot CLI': {
    start(place, port) {
      const run = commandLine(surefoot(port), place);
      return {
        open: (url) => run('open', url),
        snapshot: ({ whole } = {}) => run('snapshot', '--timeout', '2m', ...(whole ? ['--all'] : [])),
        click: (ref) => run('click', `@${ref}`),
        close: () => run('stop'),
      };
    },
  },

  'agent-browser MCP': {
    package: 'agent-browser',
    async start(given, port) {
      const { program, place } = agentBrowser(given, port);
      const server = await mcpServer([program, 'mcp'], place);
      const call = (name, input) => server.call(`agent_browser_${name}`, input);
      return {
        open: (url) => call('open', { url }),
        snapshot: ({ whole } = {}) => call('snapshot', whole ? { interactive: false } : {}),
        click: (ref) => call('click', { selector: `@${ref}` }),
        async fill(fields) {
          let reply;
          for (const { ref, value } of fields) {
            reply = await call('fill', { selector: `@${ref}`, text: value });
            if (!reply.ok) break;
          }
          return reply;
        },
        waitFor: (text, ms) => call('wait_for_text', { text, waitTimeoutMs: ms }),
        close: () => call('close').finally(server.close),
      };
    },
  },

  'agent-browser CLI': {
    package: 'agent-browser',
    start(given, port) {
      const { program, place } = agentBrowser(given, port);
      const run = commandLine([program], place);
      return {
        open: (url) => run('open', url),
        snapshot: ({ whole } = {}) => run('snapshot', ...(whole ? [] : ['--interactive'])),
        click: (ref) => run('click', `@${ref}`),
        close: () => run('close'),
      };
    },
  },

  'Playwright MCP': {
    package: '@playwright/mcp',
    async start(place, port) {
      const server = await mcpServer([...script('playwright-mcp'), '--config', playwrightConfig(place, port)], place);
      const call = (name, input) => server.call(`browser_${name}`, input);
      return {
        settles: true,
        open: (url) => call('navigate', { url }),
        hasOneSnapshot: true,
        snapshot: () => call('snapshot'),
        click: (target) => call('click', { target }),
        fill: (fields) =>
          call('fill_form', {
            fields: fields.map(({ ref, name, value }) => ({ target: ref, name, type: 'textbox', value })),
          }),
        waitFor: (text, ms) => call('wait_for', { text, time: ms / 1000 }),
        close: server.close,
      };
    },
  },

  'Playwright CLI': {
    package: '@playwright/cli',
    start(place, port) {
      const run = commandLine(script('playwright-cli'), place);
      const config = playwrightConfig(place, port);
      let isOpen = false;
      return {
        async open(url) {
          const wasOpen = isOpen;
          isOpen = true;
          return wasOpen ? run('goto', url) : run('open', url, '--config', config);
        },
        hasOneSnapshot: true,
        snapshot: () => run('snapshot'),
        click: (ref) => run('click', ref),
        close: () => run('close'),
      };
    },
  },

  'chrome-devtools-mcp': {
    package: 'chrome-devtools-mcp',
    async start(place, port) {
      const browser = port
        ? ['--browserUrl', `http://127.0.0.1:${port}`]
        : [
            '--headless',
            '--isolated',
            '--executablePath',
            chromePath(),
            ...CHROME_FLAGS.map((flag) => `--chromeArg=${flag}`),
          ];
      const quiet = ['--no-usage-statistics', '--no-performance-crux'];
      const server = await mcpServer([...script('chrome-devtools-mcp'), ...quiet, ...browser], place);
      const call = (name, input) => server.call(name, { pageId: 1, ...input });
      return {
        settles: true,
        open: (url) => call('navigate_page', { type: 'url', url, timeout: 60_000 }),
        hasOneSnapshot: true,
        snapshot: () => call('take_snapshot'),
        click: (uid, { andShow = false } = {}) => call('click', { uid, includeSnapshot: andShow }),
        fill: (fields) => call('fill_form', { elements: fields.map(({ ref, value }) => ({ uid: ref, value })) }),
        waitFor: (text, ms) => call('wait_for', { text: [text], timeout: ms, visible: true }),
        close: server.close,
      };
    },
  },
};

/** The tools that work in the applications, by their names on the page. */
export const MCP_TOOLS = {
  Surefoot: 'Surefoot MCP',
  'agent-browser': 'agent-browser MCP',
  Playwright: 'Playwright MCP',
  'chrome-devtools-mcp': 'chrome-devtools-mcp',
};

/** The refs on the lines of any tool's snapshot that fit a pattern. */
export function refsIn(snapshot, pattern) {
  const lines = snapshot.split('\n').filter((line) => pattern.test(line));
  return lines.flatMap((line) => /\b(?:ref|uid)=(\w+)/.exec(line)?.[1] ?? []);
}
