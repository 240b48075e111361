import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { PATIENT } from '../support/cli.js';

const browser = useBrowser();

const [SHOWN, HIDDEN, NONE] = ['<p id="it">Ready</p>', '<p id="it" hidden>Ready</p>', ''];
const later = (script) => browser.truth(`setTimeout(() => { ${script}; window.done = true; }, 400)`);

test.each([
  [['#it'], HIDDEN, SHOWN],
  [['#it', '--visible'], NONE, SHOWN],
  [['#it', '--hidden'], SHOWN, HIDDEN],
  [['#it', '--gone'], SHOWN, NONE],
  [['#it', '--present'], NONE, HIDDEN],
  [['#it', '--absent'], HIDDEN, NONE],
  [['--text', 'Ready'], HIDDEN, SHOWN],
  [['--text', 'Ready', '--hidden'], SHOWN, HIDDEN],
  [['#it', '--text', 'Done'], SHOWN, `${SHOWN}Done`],
])('wait %j answers only once that is so', async (argv, before, after) => {
  await browser.open(`<h1>Title</h1><main>${before}</main>`);
  await later(`document.querySelector('main').innerHTML = ${JSON.stringify(after)}`);
  expect((await browser.run('wait', ...argv, ...PATIENT)).exit).toBe(0);
  expect(await browser.truth('window.done')).toBe(true);
});

test('wait --url follows the page to another document', async () => {
  await browser.open('Soon');
  await later('location = "/customers"');
  expect((await browser.run('wait', 'table', '--url', '*/cust*', ...PATIENT)).exit).toBe(0);
  expect(await browser.truth('location.pathname')).toBe('/customers');
});

test('a ref that has left the page is absent, and will never show', async () => {
  const ref = (await browser.open('<button>Go</button>')).ref('button');
  await browser.truth('document.body.replaceChildren()');
  expect((await browser.run('wait', ref, '--absent', ...PATIENT)).exit).toBe(0);
  expect((await browser.run('wait', ref, ...PATIENT)).exit).toBe(1);
});

test.each([
  [['#it'], '"#it" is still hidden'],
  [['#it', '--absent'], '"#it" is still present, and hidden'],
  [['--text', 'Ready'], 'waited for text "Ready"'],
  [['--url', '/done'], 'waited for'],
])('wait %j says what it found when time runs out', async (argv, words) => {
  await browser.open(HIDDEN);
  const reply = await browser.run('wait', ...argv, '--timeout', '1500ms');
  expect(reply).toMatchObject({ exit: 1, text: expect.stringContaining(words) });
});

test.each([[[]], [['--hidden']], [['#it', '--hidden', '--present']], [['--url', '/a', '--absent']], [['--text', ' ']]])(
  'wait %j is wrong usage',
  async (argv) => {
    expect((await browser.run('wait', ...argv)).exit).toBe(2);
  },
);
