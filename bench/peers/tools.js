// How each tool spells a step. `start` gets a place to run in, and the port of a browser; with none, the tool starts
// its own. It gives `open`, `snapshot`, `click`, `fill`, `select`, `press`, `waitFor` and `close`, and some
// give `type`, which sends a key for each character, `check` and `attribute`.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromePath, ROOT } from '../../test/support/cli.js';
import { commandLine, mcpServer } from './doors.js';

const MODULES = join(ROOT, 'bench', 'node_modules');
const CHROME_FLAGS = ['--disable-background-networking', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];

export const versionOf = (name) => JSON.parse(readFileSync(join(MODULES, name, 'package.json'), 'utf8')).version;
const script = (name) => [process.execPath, join(MODULES, '.bin', name)];

/** An action takes its expectation along, so that `waitFor` is of no use to it. */
function surefootSteps(act, read) {
  return {
    readsBack: true,
    open: (value) => act({ do: 'open', value }),
    snapshot: ({ whole = false } = {}) => read(whole),
    click: (ref, text) => act({ do: 'click', on: `@${ref}`, ...(text && { expect: { text } }) }),
    fill: (ref, value) => act({ do: 'fill', on: `@${ref}`, value }),
    select: (ref, value) => act({ do: 'select', on: `@${ref}`, value }),
    check: (ref) => act({ do: 'check', on: `@${ref}` }),
    press: (value) => act({ do: 'press', value }),
  };
}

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

export const TOOLS = {
  'Surefoot MCP': {
    async start(place, port) {
      const { call, close } = await mcpServer([...surefoot(port), 'mcp'], place);
      const read = (all) => call('page_read', { all, timeout: 120 });
      return { ...surefootSteps((action) => call('page_act', { actions: [action] }), read), close };
    },
  },

  'Surefoot CLI': {
    start(place, port) {
      const run = commandLine(surefoot(port), place);
      const act = ({ do: name, on, value, expect }) =>
        run(
          name,
          ...[on, value].filter((word) => word !== undefined),
          ...[expect?.text ?? []].flat().flatMap((text) => ['--expect-text', text]),
        );
      const read = (all) => run('snapshot', '--timeout', '2m', ...(all ? ['--all'] : []));
      return { ...surefootSteps(act, read), run, close: () => run('stop') };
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
        fill: (ref, text) => call('fill', { selector: `@${ref}`, text }),
        select: (ref, value) => call('select', { selector: `@${ref}`, values: [value] }),
        press: (key) => call('press', { key }),
        type: (ref, text) => call('type', { selector: `@${ref}`, text }),
        check: (ref) => call('check', { selector: `@${ref}` }),
        waitFor: (text) => call('wait_for_text', { text, waitTimeoutMs: 10_000 }),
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
        fill: (ref, text) => run('fill', `@${ref}`, text),
        select: (ref, value) => run('select', `@${ref}`, value),
        press: (key) => run('press', key),
        waitFor: (text) => run('wait', '--text', text, '--timeout', '10000'),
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
        open: (url) => call('navigate', { url }),
        snapshot: () => call('snapshot'),
        click: (target) => call('click', { target }),
        fill: (target, text) => call('type', { target, text }),
        select: (target, value) => call('select_option', { target, values: [value] }),
        press: (key) => call('press_key', { key }),
        type: (target, text) => call('type', { target, text, slowly: true }),
        async attribute(target, name) {
          const { ok, text } = await call('evaluate', { target, function: `(node) => node.getAttribute('${name}')` });
          return { ok, text: /^"(.*)"$/m.exec(text)?.[1] ?? text };
        },
        waitFor: (text) => call('wait_for', { text, time: 10 }),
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
        snapshot: () => run('snapshot'),
        click: (ref) => run('click', ref),
        fill: (ref, text) => run('fill', ref, text),
        select: (ref, value) => run('select', ref, value),
        press: (key) => run('press', key),
        waitFor: (text) =>
          run('run-code', `page => page.getByText(${JSON.stringify(text)}).first().waitFor({ timeout: 10000 })`),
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
        open: (url) => call('navigate_page', { type: 'url', url, timeout: 60_000 }),
        snapshot: ({ verbose = false } = {}) => call('take_snapshot', { verbose }),
        click: (uid) => call('click', { uid }),
        fill: (uid, value) => call('fill', { uid, value }),
        select: (uid, value) => call('fill', { uid, value }),
        press: (key) => call('press_key', { key }),
        type: (_focused, text) => call('type_text', { text }),
        waitFor: (text) => call('wait_for', { text: [text], timeout: 10_000, visible: true }),
        close: server.close,
      };
    },
  },
};

/** The refs on the lines of any tool's snapshot that fit a pattern. */
export function refsIn(snapshot, pattern) {
  const lines = snapshot.split('\n').filter((line) => pattern.test(line));
  return lines.flatMap((line) => /\b(?:ref|uid)=(\w+)/.exec(line)?.[1] ?? []);
}
