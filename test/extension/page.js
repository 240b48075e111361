// One target, driven through the same parser, registry and driver as on the command line.
import { Deadline } from '../../src/contracts/deadline.ts';
import { runCommand } from '../../src/daemon/command.ts';
import { Session } from '../../src/driver/session.ts';
import { Refs } from '../../src/driver/tab/refs.ts';
import { filesAt } from '../../src/hosts/node/files.ts';
import { readPolicy } from '../../src/hosts/node/settings.ts';
import { TOOLS } from '../../src/tools/index.ts';
import { Registry } from '../../src/tools/registry.ts';
import { replyOf } from '../support/cli.js';

const PATIENCE_MS = 30_000;
const nothing = () => undefined;

export async function until(ask, what) {
  return (await new Deadline(PATIENCE_MS).poll(ask)) ?? Promise.reject(new Error(`Waited in vain for ${what}.`));
}

export function drive(tab, { root, folder }) {
  const port = { connected: true, activeTab: async () => tab, onPopup: nothing, onDownload: nothing };
  const notes = { getItem: () => null, setItem: nothing, removeItem: nothing };
  const session = new Session(port, new Refs(), notes);
  const registry = new Registry(TOOLS, { append: nothing });
  const service = {
    call: ({ call: { tool, input, timeoutMs = PATIENCE_MS } }) =>
      registry.call(
        { tool, input, authority: { asker: 'user', yes: true } },
        {
          policy: readPolicy(folder, folder),
          files: { user: filesAt(folder) },
          env: {},
          // The panel waits on Chrome's own events, which no probe sees. Only a named time is waited out for those.
          deadline: () => new Deadline(timeoutMs, undefined, true),
          connect: async () => ({ session, notes: [] }),
        },
      ),
  };

  const page = {
    session: tab.session,
    run: async (...argv) => replyOf(await runCommand(service, { argv }, {})),

    /** Throws unless the command succeeds. */
    async must(...argv) {
      const reply = await page.run(...argv);
      if (reply.exit === 0) return reply;
      throw new Error(`${argv.join(' ')}\n${reply.text}\n${(await page.run('snapshot')).text}`);
    },

    /** Presses the button of this name. */
    press: (name, ...flags) => page.must('click', `role=button[name=${JSON.stringify(name)}]`, ...flags),
    /** Presses a button that sets a task going. The press has the verdict of the model's request, so the test says what follows. */
    prompt: (name) => page.run('click', `role=button[name=${JSON.stringify(name)}]`),
    sees: (text) => page.must('wait', '--text', text),

    /** The value of an expression in the page's own world, which in the extension's pages has `chrome`. */
    async truth(expression) {
      const { result, exceptionDetails } = await tab.session.send('Runtime.evaluate', {
        expression,
        returnByValue: true,
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
      return result.value;
    },

    /** Stores a setting of the extension's, such as `config`, as its options page would. */
    store: (key, value) =>
      page.truth(`chrome.storage.local.set(${JSON.stringify({ [key]: { version: 1, ...value } })})`),

    async close() {
      const ended = new Promise((resolve) => tab.session.onEnd(resolve));
      await root.send('Target.closeTarget', { targetId: tab.id });
      await ended;
    },
  };
  return page;
}
