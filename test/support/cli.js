// The built command line as real processes, in a throwaway home. The benchmark and the package check use this too,
// so it knows nothing of Vitest.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { askTab } from './tab.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const CLI = join(ROOT, 'dist', 'cli.cjs');

/** For a command that should succeed, however busy the machine is. */
export const PATIENT = ['--timeout', '45s'];

let chrome;

/** A browser that Surefoot downloaded lives in the usual home, where a throwaway one would not find it. */
export function chromePath() {
  chrome ??= JSON.parse(execFileSync(process.execPath, [CLI, 'install', '--json'], { stdio: 'pipe' })).path;
  return chrome;
}

/** `command` is the program to run, and `homeName` the home's path inside the temporary folder. */
export function createCli({ command = [process.execPath, CLI], homeName = 'home' } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-cli-'));
  const home = join(folder, homeName);
  const env = { ...process.env, SUREFOOT_HOME: home, CHROME_PATH: chromePath() };
  delete env.SUREFOOT_SESSION;
  // It makes every start of Node slower, and nothing here uses TLS.
  delete env.NODE_EXTRA_CA_CERTS;

  const cli = {
    /** The current folder of its commands. */
    folder,
    /** It does not exist until a command makes it. */
    home,
    /** Changes apply to the commands that follow. */
    env,

    start: (...argv) => startProcess([...command, ...argv], { cwd: folder, env }),

    /** Runs a command line. `verdict` is the first word of an action's reply, and `error` for a failed read. */
    run: (...argv) => cli.start(...argv).reply,

    /** As `run`, with `input` on its standard input. */
    pipe(input, ...argv) {
      const { child, reply } = startProcess([...command, ...argv], { cwd: folder, env, stdio: 'pipe' });
      child.stdin.end(input);
      return reply;
    },

    /** Runs a command line that must succeed. */
    async must(...argv) {
      const reply = await cli.run(...argv, ...PATIENT);
      if (reply.exit !== 0) throw new Error(`surefoot ${argv.join(' ')} exited with ${reply.exit}:\n${reply.text}`);
      return reply;
    },

    /** The value of an expression in the current tab. */
    truth: async (expression) => JSON.parse((await cli.must('eval', expression, '--json')).stdout).value,

    /** Stops the default session, and removes the folder. */
    async close() {
      await cli.run('stop', ...PATIENT);
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return cli;
}

export function startProcess([program, ...args], options) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (chunk) => {
      output[name] += chunk;
    });
  }
  const reply = once(child, 'close').then(([exit]) => replyOf({ ...output, exit }));
  return { child, output, reply };
}

export function replyOf({ stdout, stderr, exit }) {
  const text = stdout + stderr;
  const verdict = /^(verified|changed|no-change|unmet|blocked|unknown|error):/m.exec(text)?.[1];
  return { exit, stdout, stderr, text, verdict, ref: (label, nth) => refIn(text, label, nth) };
}

/** The `@ref` on the nth line of a reply that holds `label`, such as `button "Save"`. */
function refIn(text, label, nth = 0) {
  const line = text.split('\n').filter((each) => each.includes(label) && each.includes('[ref='))[nth];
  if (!line) throw new Error(`No ref for ${label} in:\n${text}`);
  return `@${/\[ref=(e\d+)\]/.exec(line)[1]}`;
}

/** Returns the first truthy answer of `check`. */
export async function until(what, check) {
  for (const end = Date.now() + 45_000; Date.now() < end; await sleep(25)) {
    const answer = await check();
    if (answer) return answer;
  }
  throw new Error(`Gave up waiting until ${what}.`);
}

/** The browser lists a tab under its address before the document is there, so the document itself is asked. */
function hasLoaded(tab) {
  const expression = `location.href === ${JSON.stringify(tab.url)} && document.readyState === 'complete'`;
  return askTab(tab, ['Runtime.evaluate', { expression }]).then(
    ([{ result }]) => result.value === true,
    // The call fails if the document is replaced under it.
    () => false,
  );
}

/** A browser that Surefoot did not start, with one tab that has loaded `url` and a debugging port on loopback. */
export async function startChrome(profile, url, moreFlags = []) {
  const flags = [
    '--headless',
    '--disable-gpu',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-features=PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup',
    '--password-store=basic',
    '--use-mock-keychain',
    '--remote-debugging-port=0',
    `--user-data-dir=${profile}`,
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const child = spawn(chromePath(), [...flags, ...moreFlags, url], { stdio: 'ignore', detached: true });
  const exited = once(child, 'exit');
  const close = async () => {
    // Windows has no groups, and there a browser's helpers end with it.
    const all = process.platform === 'win32' ? child.pid : -child.pid;
    if (child.exitCode === null && child.signalCode === null) process.kill(all, 'SIGKILL');
    await exited;
  };
  try {
    const file = join(profile, 'DevToolsActivePort');
    const [, port, path] = await until(
      'the browser opens its port',
      () => existsSync(file) && /^(\d+)\s+(\S+)/.exec(readFileSync(file, 'utf8')),
    );
    const tabs = async () => {
      const targets = await (await fetch(`http://127.0.0.1:${port}/json/list`)).json();
      return targets.filter(({ type }) => type === 'page');
    };
    const tab = await until('the browser lists its tab', async () => (await tabs()).find((each) => each.url === url));
    await until('the page has loaded', () => hasLoaded(tab));
    return { port, wsUrl: `ws://127.0.0.1:${port}${path}`, tabs, close };
  } catch (error) {
    await close();
    throw error;
  }
}
