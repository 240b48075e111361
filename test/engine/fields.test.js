import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const open = (html) => browser.open(`<script>log = []</script>${html}`);
const log = () => browser.truth('log');
const value = () => browser.truth('f.value');
const input = (attributes = '') => `<input id=f aria-label=Field ${attributes}>`;

async function expectVerdict(verdict, ...argv) {
  const reply = await browser.run(...argv, ...(verdict === 'verified' ? [] : ['--timeout', '2s']));
  expect(reply.verdict, reply.text).toBe(verdict);
  return reply;
}

describe('fill', () => {
  const money = `onblur="value = Number(value).toLocaleString('en-US', { style: 'currency', currency: 'USD' })"`;
  test.each([
    ['over old text', input('value=old'), 'new'],
    ['with nothing', input('value=old'), ''],
    ['with the value it has', input('value=same'), 'same'],
    ['with any script', input(), 'Ærø 港口 مرسى 🧑‍✈️'],
    ['with lines', '<textarea id=f>old</textarea>', 'one\ntwo'],
    ['with a leading zero', input(), '00420'],
    ['with a number', input('type=number value=3 step=any'), '12.5'],
    ['with a number that is formatted on leaving', input(`inputmode=decimal ${money}`), '12500.5', '$12,500.50'],
  ])('%s is verified', async (_, html, text, held = text) => {
    await open(html);
    await expectVerdict('verified', 'fill', '#f', text);
    expect(await value()).toBe(held);
  });

  test.each([
    ['cut short', 'maxlength=5', 'Kittiwake', 'Kitti'],
    ['clamped', 'type=number onchange="value = Math.min(value, 10)"', '25', '10'],
    ['stripped of its leading zero', 'oninput="value = Number(value)"', '0420', '420'],
    ['stripped of its decimal point', `inputmode=decimal oninput="value = value.replace('.', '')"`, '12.50', '1250'],
    ['reverted a moment later', `value=old oninput="setTimeout(() => (value = 'old'), 200)"`, 'new', 'old'],
  ])('that is %s is unmet, and says what the field holds', async (_, attributes, text, held) => {
    await open(input(attributes));
    const reply = await browser.run('fill', '#f', text, '--timeout', '4s');
    expect(reply).toMatchObject({ verdict: 'unmet', text: expect.stringContaining(`"${held}"`) });
    expect(await value()).toBe(held);
  });

  test.each(['readonly', 'disabled'])('of a %s field is blocked', async (state) => {
    await open(input(`value=kept ${state}`));
    expect((await expectVerdict('blocked', 'fill', '#f', 'new')).text).toMatch(/read-?only|disabled/);
    expect(await value()).toBe('kept');
  });

  test('changes only its own field, and leaves the caret there', async () => {
    await open(`${input('value=one')}<input id=g value=two>`);
    await browser.run('fill', '#f', 'three');
    await browser.run('fill', '#g', 'four');
    expect(await browser.truth('[f.value, g.value, document.activeElement.id]')).toEqual(['three', 'four', 'g']);
  });

  test('feeds a mask that listens only to keys, and reports its punctuation', async () => {
    await open(`${input()}<script>digits = ''; f.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.key === 'Tab') return;
      event.preventDefault();
      if (/^\\d$/.test(event.key)) digits += event.key;
      if (event.key === 'Backspace') digits = digits.slice(0, -1);
      f.value = digits.replace(/(\\d\\d)(?=\\d)/g, '$1-');
    }</script>`);
    expect((await expectVerdict('verified', 'fill', '#f', '401276')).text).toContain('40-12-76');
    expect(await browser.truth('digits')).toBe('401276');
  });

  test('replaces all of an editor that moves the caret on focus', async () => {
    await open(`<input autofocus><div id=f contenteditable onfocus="setTimeout(() => getSelection().collapse(f, f.childNodes.length))"
      ><p>First</p><p>Second</p></div>`);
    await expectVerdict('verified', 'fill', '#f', 'All new');
    expect(await browser.truth('f.innerText.trim()')).toBe('All new');
  });

  test('leaves suggestions open', async () => {
    await open(`${input('role=combobox oninput="setTimeout(() => (hints.hidden = false), 400)" onblur="hints.hidden = true"')}
      <ul id=hints role=listbox hidden onmousedown="log.push(event.target.textContent)">
      <li role=option>Port Ellen</li><li role=option>Portree</li></ul>`);
    const reply = await expectVerdict('verified', 'fill', '#f', 'Port', '--expect-text', 'Portree');
    await browser.run('click', reply.ref('option "Portree"'));
    expect(await log()).toEqual(['Portree']);
  });

  test.each([
    ['date', '2031-11-05'],
    ['time', '07:20'],
    ['datetime-local', '2031-11-05T19:20'],
    ['month', '2031-11'],
    ['range', '35'],
    ['color', '#336699'],
  ])('sets a native %s, and the page hears of it', async (type, text) => {
    await open(input(`type=${type} onchange="log.push(value)"`));
    await expectVerdict('verified', 'fill', '#f', text);
    expect((await log()).at(-1)).toBe(text);
  });

  test.each([
    ['type=range max=10', '25'],
    ['type=date', '2031-02-30'],
    ['type=number', 'many'],
  ])('of %s with %s fails', async (attributes, text) => {
    await open(input(attributes));
    expect((await browser.run('fill', '#f', text, '--timeout', '2s')).verdict).toMatch(/unmet|blocked/);
  });
});

describe('fill in a form', () => {
  const form = (attributes) => `<form onsubmit="log.push(f.value); f.value = ''; return false">${input(attributes)}
    <button type=button onclick="log.push('other')">Other</button><button>Look</button></form>`;

  test.each(['type=text', 'type=number'])('submits %s only with --submit, after reading back', async (type) => {
    await open(form(type));
    await expectVerdict('verified', 'fill', '#f', '11');
    await expectVerdict('verified', 'fill', '#f', '12', '--submit');
    expect(await log()).toEqual(['12']);
  });

  test('does not submit a value that did not fit', async () => {
    await open(form('maxlength=2'));
    await expectVerdict('unmet', 'fill', '#f', '1234', '--submit');
    expect(await log()).toEqual([]);
  });
});

test('type adds to a field, in any script', async () => {
  const text = `ñ 港, Ωμέγα "#2" 🧑‍✈️`;
  await open(input('value=Hi'));
  await browser.run('type', '#f', text);
  expect(await value()).toBe(`Hi${text}`);
});

describe('select', () => {
  const select = (
    attributes = '',
  ) => `<select id=f ${attributes} onchange="log.push([...selectedOptions].map((o) => o.label).join())">
    <option value=0>None<option value=5>4<option value=6>5<option disabled>Full</select>`;

  test('prefers a label to a value', async () => {
    await open(select());
    await expectVerdict('verified', 'select', '#f', '5');
    expect(await log()).toEqual(['5']);
  });

  test('makes several values the whole selection', async () => {
    await open(`${select('multiple')}<script>f.selectedIndex = 0</script>`);
    await expectVerdict('verified', 'select', '#f', '4', '5');
    expect((await log()).at(-1)).toBe('4,5');
  });

  test.each([
    ['Seven', /None/],
    ['Full', /disabled/],
  ])('refuses the option %s', async (option, why) => {
    await open(select());
    expect((await expectVerdict('blocked', 'select', '#f', option)).text).toMatch(why);
    expect(await log()).toEqual([]);
  });

  test('chooses in a radio group', async () => {
    await open(`<fieldset onchange="log.push(event.target.value)"><legend>Deck</legend>
      <label><input type=radio name=d value=u checked>Upper</label><label><input type=radio name=d value=l>Lower</label></fieldset>`);
    await expectVerdict('verified', 'select', 'label=Deck', 'Lower');
    await expectVerdict('verified', 'check', 'label=Upper');
    expect((await browser.run('uncheck', 'label=Upper', '--timeout', '2s')).exit).toBe(1);
    expect(await log()).toEqual(['l', 'u']);
  });

  test.each([
    ['verified', 'f.textContent = event.target.textContent'],
    ['unmet', ''],
  ])('in a hand-made listbox is %s by what the page then shows', async (verdict, show) => {
    await open(`<button id=f aria-label=Port aria-haspopup=listbox onclick="ports.hidden = false">Choose</button>
      <ul id=ports role=listbox hidden onclick="log.push(event.target.textContent); hidden = true; ${show}">
      <li role=option>Oban North</li><li role=option>Oban</li></ul>`);
    expect((await browser.run('select', '#f', 'Oban', '--timeout', '5s')).verdict).toBe(verdict);
    expect(new Set(await log())).toEqual(new Set(['Oban']));
  });
});

describe('check and uncheck', () => {
  const box = (style) => `<label><input type=checkbox style="${style}" onchange="log.push(checked)">Cabin</label>`;
  test.each([
    ['a checkbox', box('')],
    ['a checkbox with no size', box('appearance:none;width:0;height:0;margin:0')],
    ['a checkbox that its label draws', box('display:none')],
    [
      'a switch',
      `<div role=switch aria-checked=false onclick="ariaChecked = ariaChecked !== 'true'; log.push(ariaChecked === 'true')">Cabin</div>`,
    ],
  ])('set %s, and leave it alone when it is set', async (_, html) => {
    const ref = (await open(html)).ref('Cabin');
    for (const command of ['check', 'check', 'uncheck']) await expectVerdict('verified', command, ref);
    expect(await log()).toEqual([true, false]);
  });

  test('do not follow a link in the label', async () => {
    await open('<label><input id=f type=checkbox hidden>I <a href=#terms>accept the terms of carriage</a></label>');
    await expectVerdict('verified', 'check', 'role=checkbox');
    expect(await browser.truth('[f.checked, location.hash]')).toEqual([true, '']);
  });

  test('are unmet when the page refuses', async () => {
    await open(input('type=checkbox onclick="return false"'));
    await expectVerdict('unmet', 'check', '#f');
  });
});
