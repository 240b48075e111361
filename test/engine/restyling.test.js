// What shows or hides with no mutation, so that only a recheck of the last walk can notice.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const { run } = browser;

const WAYS_TO_HIDE = [
  'display: none',
  'visibility: hidden',
  'opacity: 0',
  'content-visibility: hidden',
  'max-height: 0; overflow: hidden',
  'transform: scaleY(0)',
  'clip-path: inset(50%)',
  'position: absolute; left: -9999px',
  'position: relative; left: -9999px',
  'position: fixed; top: 100%',
  'color: white',
  'font-size: 0',
];

/** The slot keeps the page's height the same, whatever its note does. */
const pageWith = (style) => `<style>${style}</style>
  <button id="help">Help</button> <button id="dead">Dead</button>
  <div style="height: 60px"><div id="note"><b>High tide at noon</b></div></div>`;

describe('between two commands', () => {
  test.each(WAYS_TO_HIDE)('text that loses `%s` is not put down to the next action', async (way) => {
    expect((await browser.open(pageWith(`#note { ${way} }`))).text).not.toContain('High tide');
    await browser.truth('document.styleSheets[0].deleteRule(0)');
    const reply = await run('click', '#dead');
    expect(reply.verdict).toBe('no-change');
    expect(reply.text).toContain('High tide');
  });

  test.each([
    ['', 'display: none'],
    ['', 'visibility: hidden'],
    ['', 'opacity: 0'],
    ['b { display: contents }', 'display: none'],
    ['b { position: absolute }', 'opacity: 0'],
    ['overflow: hidden', 'max-height: 0'],
    ['position: fixed; top: 80px', 'transform: translateY(200vh)'],
  ])('nor is text with `%s` that gains `%s`', async (standing, way) => {
    expect((await browser.open(pageWith(`#note { ${standing} }`))).text).toContain('High tide');
    await browser.truth(`document.styleSheets[0].insertRule('#note { ${way} }')`);
    const reply = await run('click', '#dead');
    expect(reply.verdict).toBe('no-change');
    expect(reply.text).toContain('- text "High tide');
  });
});

test('on a large page, a click is credited with each text that its focus reveals', async () => {
  const notes = WAYS_TO_HIDE.map(
    (_, at) => `<div style="height: 30px"><div id="n${at}"><b>Note ${at}.</b></div></div>`,
  );
  const rules = WAYS_TO_HIDE.map((way, at) => `#b${at}:not(:focus) ~ div > #n${at} { ${way} }`);
  const buttons = WAYS_TO_HIDE.map((_, at) => `<button id="b${at}">Show ${at}</button>`);
  await browser.open(
    `<style>${rules.join('')}</style><main>${buttons.join('')}${notes.join('')}</main>${'<p><i>a</i> <b>parcel</b></p>'.repeat(3000)}`,
  );
  for (const [at, way] of WAYS_TO_HIDE.entries()) {
    // With nothing in focus, no other note goes away and gives the change away.
    await browser.truth('document.activeElement.blur()');
    const reply = await run('click', `#b${at}`, '--timeout', '30s');
    expect(reply.text, way).toContain(`+ text "Note ${at}."`);
  }
}, 120_000);
