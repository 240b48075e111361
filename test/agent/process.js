// The built command line with a scripted model behind HTTP, for one test file.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { startSite } from '../../fixtures/server/site.js';
import { createCli, PATIENT, ROOT, startProcess, until } from '../support/cli.js';
import { startScriptedModel } from '../support/model.js';
import { CLAIM } from './support.js';

export function useProcesses() {
  let replies = [];
  const it = {
    cli: undefined,
    site: undefined,
    model: undefined,

    /** Sets the model's next replies, after which it claims success, and returns the flags that choose it. */
    saying(...next) {
      replies = next;
      it.model.requests.length = 0;
      return ['--model', 'openai-compatible/test', '--base-url', it.model.baseUrl, ...PATIENT];
    },
    writes: () => it.site.requests.filter(({ method }) => method !== 'GET'),
    chatFile: (id) => join(it.cli.home, 'chats', `${id}.jsonl`),
    chatIds: () => readdirSync(join(it.cli.home, 'chats')).map((name) => name.replace('.jsonl', '')),
    stored: (id) => readFileSync(it.chatFile(id), 'utf8'),

    /** Runs a command line at a real terminal. `after` waits for words that have not been waited for, and types. */
    atTerminal(...argv) {
      const line = [process.execPath, join(ROOT, 'dist', 'cli.cjs'), ...argv].map((word) => `'${word}'`).join(' ');
      const { child, output, reply } = startProcess(['script', '-qefc', `exec ${line}`, '/dev/null'], {
        cwd: it.cli.folder,
        env: it.cli.env,
        stdio: 'pipe',
      });
      let seen = 0;
      const after = async (words, keys = '') => {
        await until(`the terminal shows ${words}`, () => output.stdout.includes(words, seen));
        seen = output.stdout.indexOf(words, seen) + words.length;
        child.stdin.write(keys);
      };
      return { after, reply };
    },
  };
  beforeAll(async () => {
    it.cli = createCli();
    delete it.cli.env.SUREFOOT_MODEL;
    it.site = await startSite();
    it.model = await startScriptedModel((asked) => {
      const next = replies.shift() ?? CLAIM;
      return typeof next === 'function' ? next(asked) : next;
    });
  });
  beforeEach(() => {
    it.site.reset();
    // Or a write that one test left unsettled would make the next test's a repeat.
    const paths = existsSync(it.cli.home) ? readdirSync(it.cli.home, { recursive: true }) : [];
    for (const path of paths.filter((each) => basename(each) === 'unsettled'))
      rmSync(join(it.cli.home, path), { recursive: true });
  });
  afterAll(() => Promise.all([it.cli.close(), it.site.close(), it.model.close()]));
  return it;
}

export const never = () => new Promise(() => undefined);
/** util-linux's `script` makes the terminal. */
export const HAS_TERMINAL = process.platform === 'linux';
