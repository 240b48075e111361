import { expect, test } from 'vitest';
import { PATIENT } from '../support/cli.js';
import { useGuardedBrowser } from './support.js';

const browser = useGuardedBrowser();

const WATCH = `<script>for (const type of ['click', 'input', 'keydown']) addEventListener(type, () => { window.touched = true })</script>`;
const PROSE =
  '<p>Sites have long asked their visitors to prove something, and the tests grow harder each year.</p>'.repeat(15);
const open = (html) => browser.act({ do: 'open', value: browser.site.page(html + WATCH) });

test.each([
  [
    '<label><input id="c" type="checkbox"> I’m not a robot</label>',
    [{ do: 'check' }, { do: 'click', on: 'label' }, { do: 'press', value: 'Space' }],
  ],
  [`${PROSE}<button id="c">Verify you are human</button>`, [{ do: 'click' }, { do: 'press', value: 'Enter' }]],
  ['<button id="c">Press & Hold</button>', [{ do: 'dblclick' }]],
  ['<label><input id="c" type="checkbox">我不是机器人</label>', [{ do: 'check' }]],
  [
    '<form><label>Captcha <input id="c"></label><button>Go</button></form>',
    [
      { do: 'fill', value: 'x7', submit: true },
      { do: 'type', value: 'x7\n' },
    ],
  ],
  ['<label>Type the characters you see in this image <input id="c"></label>', [{ do: 'fill', value: 'x7' }]],
  [
    '<iframe id="c" title="Widget containing a Cloudflare security challenge" srcdoc="Wait"></iframe>',
    [{ do: 'click' }],
  ],
  ['<title>Just a moment...</title><p>Checking your browser', []],
  ['<h1>Please verify you are a human to continue</h1>', []],
])('challenge %# is told, and no model may answer it', async (html, actions) => {
  const { data, lines } = await open(html);
  expect([typeof data.challenge, lines[1]]).toEqual(['string', expect.stringContaining('bot challenge')]);
  for (const action of actions) {
    const refused = await browser.act({ on: '#c', ...action }, { yes: true });
    expect([refused.exit, refused.data.summary]).toEqual([1, expect.stringContaining('only the user may answer')]);
  }
  expect(await browser.truth('window.touched')).toBeUndefined();
});

test('the user may answer one, and then it is none', async () => {
  await open('<label><input type="checkbox"> I am not a robot</label>');
  expect((await browser.run('check', 'input', ...PATIENT)).verdict).toBe('verified');
  expect((await browser.call('page_read', {})).data.challenge).toBeUndefined();
});

test.each([
  [
    `<title>Are you a robot?</title><h1>Are you a robot?</h1>${PROSE}<a id="c" href="#">Are you a robot?</a>`,
    { do: 'click' },
  ],
  [
    '<h1>I’m not a robot: a history of the CAPTCHA</h1><p>Verify you are human, they say.<button id="c">More</button>',
    { do: 'click' },
  ],
  ['<button id="c">Press and hold to record</button>', { do: 'click' }],
  ['<label><input id="c" type="checkbox"> I am a human resources manager</label>', { do: 'check' }],
  ['<label><input id="c" type="checkbox"> Enable CAPTCHA</label>', { do: 'check' }],
  [
    '<label>Captcha site key <input id="c"></label><iframe title="reCAPTCHA" srcdoc="Protected"></iframe>',
    { do: 'fill', value: 'k' },
  ],
])('page %# only mentions one, and is left alone', async (html, action) => {
  expect((await open(html)).data.challenge).toBeUndefined();
  expect((await browser.act({ on: '#c', ...action })).exit).toBe(0);
  expect(await browser.truth('window.touched')).toBe(true);
});
