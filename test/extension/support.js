// For a test file: the practice site, a scripted model, and for each test a new Chrome with the panel open.
import { afterAll, afterEach, beforeAll, beforeEach } from 'vitest';
import { startSite } from '../../fixtures/server/site.js';
import { startScriptedModel } from '../support/model.js';
import { startExtension } from './rig.js';

export const acts = (...actions) => ({ calls: [{ tool: 'page_act', input: { actions, timeout: 45 } }] });

export const addsCustomer = (name, email) =>
  acts(
    { do: 'fill', on: 'label=Name', value: name },
    { do: 'fill', on: 'label=Email', value: email },
    { do: 'click', on: 'text="Save"', expect: { text: email } },
  );

export const PAYMENT = `
  <title>Water bill</title>
  <form>
    <label>Payee <input name="payee" value="Harbour Water"></label>
    <label>Amount <input name="amount" value="84.20"></label>
    <label>PIN <input name="pin" type="password" value="4921"></label>
    <label><input name="receipt" type="checkbox" checked> Send me a receipt</label>
    <input type="hidden" name="invoice" value="INV-2207"><input type="hidden" name="csrf_token" value="f3a9">
    <button>Pay now</button>
  </form>
  <script>
    document.forms[0].onsubmit = async (event) => {
      event.preventDefault();
      await fetch('/lab/pay', { method: 'POST', body: new URLSearchParams(new FormData(event.target)) });
      document.body.append('Receipt 7');
    };
  </script>`;

export const configFor = ({ baseUrl }) => ({
  model: 'openai-compatible/scripted',
  providers: { 'openai-compatible': { baseUrl } },
});

export function usePanel({ onboarded = true } = {}) {
  const rig = {
    site: undefined,
    model: undefined,
    extension: undefined,
    panel: undefined,
    /** The model's next replies, each as `startScriptedModel` takes it, or a function that gives one. */
    replies: [],

    /** Types a task and sends it. */
    async ask(task, ...replies) {
      // A run shows its status a moment before it has let go of the browser.
      await rig.panel.must('wait', 'role=button[name="Send"]');
      rig.replies.push(...replies);
      await rig.panel.must('fill', 'label=Task', task);
      // The press has the verdict of the model's request, if that is answered in time. The test says what follows.
      await rig.panel.run('press', 'Enter');
    },

    /** Gives a task, and waits until its run has let go of the browser. */
    async finish(task, ...replies) {
      const text = `That was reply ${rig.model.requests.length + replies.length}.`;
      await rig.ask(task, ...replies, { text });
      await rig.panel.must('wait', '--text', text, '--timeout', '120s');
      await rig.panel.must('wait', 'role=button[name="Send"]');
    },

    writesTo: (path) => rig.site.requests.filter((each) => each.path === path && !/GET|OPTIONS/.test(each.method)),
  };

  beforeAll(async () => {
    rig.site = await startSite();
    rig.model = await startScriptedModel((request) => {
      const reply = rig.replies.shift() ?? { text: 'Done.' };
      return typeof reply === 'function' ? reply(request) : reply;
    });
  });

  beforeEach(async () => {
    rig.site.reset();
    rig.replies.length = 0;
    rig.model.requests.length = 0;
    rig.extension = await startExtension();
    rig.panel = await rig.extension.openPanel();
    if (onboarded) await rig.panel.store('config', configFor(rig.model));
  });

  afterEach(() => rig.extension.close());
  afterAll(() => Promise.all([rig.site.close(), rig.model.close()]));
  return rig;
}
