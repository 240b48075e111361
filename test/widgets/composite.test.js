// Widgets of several parts, each made by hand in the way that libraries make them.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });

async function expectVerified(html, command, expression, value) {
  await browser.open(html);
  const reply = await browser.run(...command, '--timeout', '30s');
  expect(reply.verdict, reply.text).toBe('verified');
  expect(await browser.truth(expression)).toEqual(value);
}

test('an EditContext editor that indents, and draws only some lines, gets the exact text', async () => {
  const editor = `<div id=editor style="height:60px"><div id=input style="width:1px;height:1px" aria-label=Code></div><pre id=view></pre></div><script>
    input.editContext = new EditContext();
    let all; doc = 'old';
    const put = (text) => { doc = (all ? '' : doc) + text; all = false; view.textContent = doc.split('\\n').slice(-2).join('\\n') };
    input.editContext.ontextupdate = ({ text }) => put(text.replaceAll('\\n', '\\n  '));
    input.onkeydown = ({ key }) => key === 'Control' || (all = key === 'a');
    input.onpaste = (event) => (event.preventDefault(), put(event.clipboardData.getData('text/plain')));
    input.oncopy = (event) => (event.preventDefault(), event.clipboardData.setData('text/plain', all ? doc : ''));
    put('')</script>`;
  const code = 'a:\n  b: 1\n  c:\n    - d\ne: 2';
  await expectVerified(editor, ['fill', '#editor', code], 'doc', code);
});

test('a custom element is known by its ElementInternals', async () => {
  const html = `<label for=it>Digest</label><x-switch id=it style="display:block;width:40px;height:20px"></x-switch><script>
    customElements.define('x-switch', class extends HTMLElement {
      static formAssociated = true;
      #internals = Object.assign(this.attachInternals(), { role: 'switch', ariaChecked: 'false' });
      connectedCallback() { this.onclick = () => (this.#internals.ariaChecked = this.on = !this.on) }
    })</script>`;
  await expectVerified(html, ['check', 'role=switch[name="Digest"]'], 'it.on', true);
});

test('a customisable select takes an option by its label', async () => {
  const html = `<style>select, ::picker(select) { appearance: base-select }</style><select id=it aria-label=Boat>
    <button><selectedcontent></selectedcontent></button><option value=1><span aria-hidden=true>⛵</span> <b>Sloop</b>
    <option value=2><span aria-hidden=true>🚤</span> <b>Launch</b> <small>with engine</small></select>`;
  await expectVerified(html, ['select', 'label=Boat', 'Launch'], 'it.value', '2');
});

test.each([
  ['width:8px;height:200px', 'ArrowLeft'],
  ['height:8px', 'ArrowUp'],
])('a splitter of %s is moved to a value', async (style, less) => {
  const html = `<div id=it role=separator tabindex=0 aria-label=Split aria-valuenow=50 style="${style}"
    onkeydown="ariaValueNow -= event.key === '${less}' ? 5 : 0"></div>`;
  await expectVerified(html, ['fill', 'label=Split', '35'], 'it.ariaValueNow', '35');
});

describe('a tree', () => {
  const entry = (name, inner) =>
    `<li role=treeitem tabindex=-1 aria-selected=false ${inner ? 'aria-expanded=false' : ''}>${name}${inner ? `<ul role=group>${inner}</ul>` : ''}</li>`;
  const TREE = `<style>[aria-expanded=false] > ul { display: none }</style><ul role=tree id=it aria-label=Ports>
    ${entry('North', entry('Isles', entry('Mull') + entry('Quay')) + entry('Quay'))}${entry('South', entry('Quay'))}</ul><script>chosen = [];
    it.onkeydown = ({ key, target }) => key === 'ArrowRight' && (target.ariaExpanded = true);
    it.onclick = ({ target }) => { target.ariaSelected = true; chosen.push(target.parentNode.parentNode.firstChild.data) }</script>`;

  test.each([
    ['North > Isles > Quay', 'Isles'],
    ['North > Quay', 'North'],
  ])('is opened along %s', (path, parent) => expectVerified(TREE, ['select', '#it', path], 'chosen', [parent]));

  test('lists what a branch has in place of a missing entry', async () => {
    await browser.open(TREE);
    expect((await browser.run('select', '#it', 'North > Skye')).text).toContain('options: "Isles", "Quay"');
  });
});

describe('a tag field', () => {
  const field = (script) => `<form onsubmit="submits++; return false"><div class=tags style="border:1px solid">
    <span id=chips></span><input id=it aria-label=Topics style="border:0"></div><button onclick="submits++">Save</button></form><script>submits = 0;
    add = (text) => chips.insertAdjacentHTML('beforeend', '<span style="display:inline-block"><b>' + text + '</b><i aria-label=Remove onclick="parentNode.remove()">×</i></span>');
    add('old'); ${script}</script>`;
  const STATE = `[[...chips.querySelectorAll('b')].map((chip) => chip.textContent), submits]`;

  test('gets the whole selection, and its form is not submitted', () =>
    expectVerified(
      field(`it.onkeydown = ({ key }) => void (key === 'Enter' && (add(it.value), it.value = ''))`),
      ['select', '#it', 'sails', 'deep sea'],
      STATE,
      [['sails', 'deep sea'], 0],
    ));

  test('that makes no tag is unmet, and keeps those that it had', async () => {
    await browser.open(field(''));
    expect((await browser.run('select', '#it', 'sails')).verdict).toBe('unmet');
    expect(await browser.truth(STATE)).toEqual([['old'], 0]);
  });
});

test.each([
  ['Tab', `addEventListener('keydown', ({ key }) => (pop.hidden ||= key === 'Tab'))`],
  [
    'losing the focus',
    `pop.addEventListener('focusout', ({ relatedTarget }) => (pop.hidden ||= !pop.contains(relatedTarget)))`,
  ],
])('a number is committed in a popup that closes on %s, which stays open', (_, script) =>
  expectVerified(
    `<div id=pop style="position:absolute;padding:12px"><input inputmode=decimal onchange="kept = value"><button>Apply</button></div><script>${script}</script>`,
    ['fill', 'input', '25'],
    '[kept, pop.hidden]',
    ['25', false],
  ),
);

describe('a date', () => {
  test('that is decades away is typed in the format that the calendar writes', async () => {
    const html = `<input id=it aria-label="Date of birth" onfocus="draw()" onblur="cal.innerHTML = ''"><div id=cal onmousedown="return false"></div><script>
      month = new Date(2030, 0); turns = 0;
      draw = () => (cal.innerHTML = '<div><button aria-label="Previous month" onclick="turns++; month.setMonth(month.getMonth() - 1); draw()">‹</button><b>' +
        month.toLocaleString('en', { month: 'long', year: 'numeric' }) + '</b><div>' + Array.from({ length: 31 }, (_, at) => '<button onclick="pick(' + (at + 1) + ')">' + (at + 1) + '</button>').join('') + '</div></div>');
      pick = (day) => { it.value = new Date(month.getFullYear(), month.getMonth(), day).toLocaleDateString('en-GB'); cal.innerHTML = '' }</script>`;
    await expectVerified(html, ['fill', '#it', '1961-03-04'], '[it.value, turns]', ['04/03/1961', 0]);
  });

  test('is verified in a field that the last submit marked invalid', () =>
    expectVerified(
      '<input id=it name=start_date aria-invalid=true>',
      ['fill', '#it', '2031-03-14'],
      'it.value',
      '2031-03-14',
    ));
});
