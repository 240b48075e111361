// A tool at work: with a folder, a home and a browser of its own, and a way to the truth that does not go through it.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unlessGone } from '../../test/cli/processes.js';
import { chromePath, startChrome } from '../../test/support/cli.js';
import { askTab } from '../../test/support/tab.js';
import { within } from '../measure.js';
import { residentBytes } from '../memory.js';
import { TOOLS } from './tools.js';

const CLOSING_MS = 10_000;
const closers = new Set();
let isEnding = false;

/** A browser has a process group of its own, so the signal that ends a run does not reach it. */
export function closeSeats() {
  isEnding = true;
  return Promise.allSettled([...closers].map((close) => close()));
}

/** Unless `attached`, the tool starts a browser itself at its first step, and there is no `truth`. */
export async function seat(name, { attached = true, onReply } = {}) {
  // Otherwise the cases that fail as their seats close would start new browsers, and be written down as results.
  if (isEnding) await new Promise(() => {});
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-peer-'));
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    SUREFOOT_HOME: join(folder, 'home'),
    CHROME_PATH: chromePath(),
    AGENT_BROWSER_NO_VERSION_CHECK: '1',
    NO_UPDATE_NOTIFIER: '1',
    CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
  };
  const chrome = attached
    ? await startChrome(join(folder, 'profile'), 'about:blank', ['--window-size=1280,900'])
    : undefined;
  const startedAt = performance.now();
  let steps;
  const ownProcesses = () =>
    readdirSync('/proc').filter(
      (pid) =>
        /^\d+$/.test(pid) &&
        unlessGone(() => readFileSync(`/proc/${pid}/environ`, 'utf8'))
          ?.split('\0')
          .includes(`HOME=${folder}`),
    );

  async function close() {
    closers.delete(close);
    await Promise.allSettled([within(CLOSING_MS, steps?.close())]);
    await chrome?.close();
    for (const pid of ownProcesses()) unlessGone(() => process.kill(Number(pid), 'SIGKILL'));
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  closers.add(close);
  try {
    steps = await TOOLS[name].start({ folder, env, onReply }, chrome?.port);
  } catch (error) {
    await close();
    throw error;
  }

  return {
    ...steps,
    name,
    startedAt,

    async truth(expression) {
      const tab = (await chrome.tabs()).find(({ url }) => url.startsWith('http'));
      const [{ result, exceptionDetails }] = await askTab(tab, [
        'Runtime.evaluate',
        { expression, returnByValue: true, awaitPromise: true },
      ]);
      if (exceptionDetails) throw new Error(`${expression} threw ${exceptionDetails.exception?.description}`);
      return result.value;
    },

    /** Of its servers and daemons, which inherit its home. The browser is not among them. */
    residentBytes: () => ownProcesses().reduce((sum, pid) => sum + residentBytes(pid), 0),

    close,
  };
}
