// Chrome's own controls, worked with real keys and clicks in a window: the toolbar's action, a permission's prompt, and the
// debugging bar. No protocol tells when they are ready, so each gesture is one that does nothing until then.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { startSite } from '../../fixtures/server/site.js';
import { lacksDisplay, startDisplay } from '../support/display.js';
import { startScriptedModel } from '../support/model.js';
import { isQuick } from '../support/size.js';
import { until } from './page.js';
import { startExtension } from './rig.js';
import { configFor } from './support.js';

const lacksHands =
  process.platform !== 'linux' || lacksDisplay || (!process.env.CI && !which.sync('xdotool', { nothrow: true }));

/** The prompt is centred in the window. These are its buttons' distances from that centre, and the heights they may be at. */
const BUTTONS = { deny: 95, allow: 170 };
const HEIGHTS = [180, 205, 230, 255, 280, 305, 330, 355, 380];
/** Chrome ignores a click on a prompt that comes right after another. */
const PAUSE_SECONDS = 0.6;

async function handsOn(display, title) {
  const env = { ...process.env, ...display.env };
  const run = async (...argv) => (await promisify(execFile)('xdotool', argv.map(String), { env })).stdout;
  const [window] = (await run('search', '--sync', '--onlyvisible', '--name', title)).split('\n');
  // There is no window manager to give it the focus.
  await run('windowfocus', '--sync', window);
  const centre = Number(/WIDTH=(\d+)/.exec(await run('getwindowgeometry', '--shell', window))[1]) / 2;
  const click = (x, y) => ['mousemove', '--window', window, Math.round(x), y, 'click', 1];
  return {
    keys: (...names) => run('key', ...names),
    clickPage: () => run(...click(200, 600)),
    clickPrompt: (button) => run(...HEIGHTS.flatMap((y) => click(centre + BUTTONS[button], y)), 'sleep', PAUSE_SECONDS),
  };
}

test.skipIf(lacksHands)(
  "the toolbar's action opens the panel, Chrome's prompt decides a permission, and its bar's Cancel stops a task",
  async () => {
    const replies = [];
    const [site, model, display] = await Promise.all([
      startSite(),
      startScriptedModel(() => replies.shift() ?? new Promise(() => undefined)),
      startDisplay(),
    ]);
    const chrome = await startExtension({ display, showsBar: true });
    onTestFinished(async () => {
      await chrome.close();
      await Promise.all([site.close(), model.close(), display.close()]);
    });
    const options = await chrome.openOptions();
    await options.store('config', configFor(model));
    const isReady = 'chrome.sidePanel.getPanelBehavior().then((behavior) => behavior.openPanelOnActionClick)';
    await until(() => options.truth(isReady), 'the worker to say what the button is for');
    const page = site.page('<title>Green tea</title>');
    await chrome.visit(page);
    const hands = await handsOn(display, 'Green tea');

    await hands.keys('alt+shift+s');
    const panel = await chrome.pageNamed('sidepanel');
    const shows = async (text) => (await panel.truth('document.body.innerText')).includes(text);
    const repeat = (gesture, text) => until(async () => (await shows(text)) || void (await gesture()), text);
    const ask = async (task) => {
      await panel.must('wait', 'role=button[name="Send"]');
      await panel.must('fill', 'label=Task', task);
      await panel.run('press', 'Enter');
    };
    const lastResult = () => model.requests.at(-1).messages.findLast(({ role }) => role === 'tool').content;

    // Where its buttons are depends on Chrome's version and on the fonts, so a quick run leaves the prompt out.
    const answers = [
      ['deny', 'has not allowed access', false],
      ['allow', page, true],
    ];
    for (const [button, told, isGranted] of isQuick ? [] : answers) {
      replies.push({ calls: [{ tool: 'browser_history', input: { timeout: 45 } }] }, { text: `After ${button}.` });
      await ask('Find the tea');
      await panel.prompt('Allow');
      await repeat(() => hands.clickPrompt(button), `After ${button}.`);
      expect(lastResult()).toContain(told);
      expect((await chrome.permissions()).includes('history')).toBe(isGranted);
    }

    const asked = model.requests.length;
    await ask('Think for ever');
    await until(async () => model.requests.length > asked, 'the model to be asked');
    expect(await chrome.attachedTabs()).toEqual([page]);
    // The keys go to the bar's first button, or else to the empty page.
    await repeat(() => hands.clickPage().then(() => hands.keys('alt+shift+a', 'space')), 'You pressed Cancel');
    await panel.must('wait', 'role=button[name="Send"]');
    expect(await chrome.attachedTabs()).toEqual([]);

    await chrome.pressToolbarButton();
    const panels = 'chrome.runtime.getContexts({ contextTypes: ["SIDE_PANEL"] }).then((all) => all.length === 0)';
    await until(() => options.truth(panels), 'the button to close the panel');
  },
  240_000,
);
