import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

describe.each(['absolute', 'static'])('a dropdown with no roles, whose list is %s', (position) => {
  const single = `<div><div id="plan" onclick="list.hidden ^= 1">Basic</div>
    <div id="list" hidden style="position: ${position}" onclick="plan.textContent = event.target.textContent; this.hidden = true">
      <div>Basic</div><div>Team (T-1)</div><div>Team Plus</div></div></div>`;

  test.each(['Team (T-1)', 'Team', 'T-1'])('takes %j', async (value) => {
    await browser.open(single);
    expect((await browser.run('select', '#plan', value)).verdict).toBe('verified');
    expect(await browser.truth('plan.textContent')).toBe('Team (T-1)');
  });

  test('is closed again after an impossible value, though no key closes it', async () => {
    await browser.open(single);
    expect((await browser.run('select', '#plan', 'Gold')).verdict).toBe('unmet');
    expect(await browser.truth('[plan.textContent, list.hidden]')).toEqual(['Basic', true]);
  });

  test('with checkboxes, and no value of its own, is read back from its ticks', async () => {
    const row = (name, state = '') => `<li><label><input type="checkbox" ${state}> ${name}</label></li>`;
    await browser.open(`<div><button id="open" onclick="list.hidden ^= 1">Colours</button>
      <ul id="list" hidden style="position: ${position}">${row('Red', 'checked')}${row('Blue')}${row('Green', 'checked')}</ul></div>`);
    expect((await browser.run('select', '#open', 'Red', 'Blue')).verdict).toBe('verified');
    expect(await browser.truth(`[...list.querySelectorAll('input')].map((box) => box.checked)`)).toEqual([
      true,
      true,
      false,
    ]);
    expect(await browser.truth('list.hidden')).toBe(true);
  });
});

describe('a list of chips', () => {
  const chips = (trigger) => `<div><label for="nothing">Seasons</label>
    <div style="border: 1px solid gray; width: 300px" onclick="list.hidden = event.target.matches('.close') || !list.hidden">${trigger}</div>
    <p>Choose up to 4.</p></div>
    <ul id="list" hidden style="position: absolute" onclick="add(event.target.textContent)"><li>Spring<li>Summer<li>Winter</ul>
    <script>
      function add(text) {
        held.insertAdjacentHTML('beforeend', '<span><b>' + text + '</b><i class="close" onclick="this.parentElement.remove()">×</i></span>');
        list.hidden = true;
        if (window.it) it.value = '';
      }
      add('Winter');
    </script>`;

  test.each([
    [
      'an input with a label for screen readers',
      `<span id="held"></span><span><label for="it" style="position: absolute; clip: rect(0 0 0 0); width: 1px; height: 1px; overflow: hidden">Seasons</label><input id="it" oninput="window.list.hidden = false" style="border: 0; width: 90px"></span>`,
    ],
    [
      'a div that its label cannot name',
      '<div id="held" role="button" aria-expanded="false" tabindex="0" style="min-height: 20px"></div>',
    ],
  ])('around %s takes values, and gives up its last one', async (_, trigger) => {
    await browser.open(chips(trigger));
    const held = () => browser.truth(`[...held.querySelectorAll('b')].map((chip) => chip.textContent)`);
    expect([(await browser.run('select', 'label=Seasons', '')).verdict, await held()]).toEqual(['verified', []]);
    const { verdict, text } = await browser.run('select', 'label=Seasons', 'Spring', 'Summer');
    expect([verdict, await held()], text).toEqual(['verified', ['Spring', 'Summer']]);
  });
});

test.each(['2031-03-14 09:30', ''])(
  'a calendar that only another focus closes is closed after typing %j',
  async (text) => {
    const days = Array.from({ length: 31 }, (_, at) => `<span>${at + 1}</span>`).join(' ');
    await browser.open(`<input id="sown" aria-label="Sown" value="2020-01-01 10:00" onfocus="sheet.hidden = false">
    <div id="sheet" hidden style="position: absolute"><p>March 2031</p>${days}</div>
    <p><button onfocus="sheet.hidden = true">Save</button>`);
    expect((await browser.run('fill', '#sown', text)).verdict).toBe('verified');
    expect(await browser.truth('[sown.value, sheet.hidden]')).toEqual([text, true]);
  },
);

describe('a calendar', () => {
  const calendar = (controls, write = "day + '.' + (month + 1) + '.' + year") => `<html lang="de">
    <input id="date" readonly aria-label="Datum" onclick="draw()"><div id="sheet" hidden style="position: absolute"></div>
    <script>
      let [year, month] = [2026, 10];
      const names = Array.from({ length: 12 }, (_, at) => new Date(2000, at).toLocaleString('de', { month: 'long' }));
      const list = (labels, chosen) => labels.map((label) => '<option' + (label === chosen ? ' selected' : '') + '>' + label).join('');
      function turn(by) { year += Math.floor((month + by) / 12); month = (month + by + 12) % 12; draw(); }
      function take(day) { date.value = ${write}; sheet.hidden = true; }
      function draw() {
        const days = Array.from({ length: new Date(year, month + 1, 0).getDate() }, (_, at) => at + 1);
        sheet.innerHTML = \`<p>${controls}</p>\` + days.map((day) => '<button onclick="take(' + day + ')">' + day + '</button>').join('');
        sheet.hidden = false;
      }
    </script>`;
  const arrows = (back, forth) =>
    `<button onclick="turn(-1)">${back}</button> \${names[month]} \${year} <button onclick="turn(1)">${forth}</button>`;
  const selects = `<select onchange="month = this.selectedIndex; draw()">\${list(names, names[month])}</select>
    <select onchange="year = +this.value; draw()">\${list([2026, 2027], year)}</select>`;

  test.each([
    ['double arrows for months', arrows('«', '»')],
    ['words', arrows('Zurück', 'Weiter')],
    ['dropdowns', selects],
  ])('is turned by %s', async (_, controls) => {
    await browser.open(calendar(controls));
    expect((await browser.run('fill', '#date', '2027-03-04')).verdict).toBe('verified');
    expect(await browser.truth('date.value')).toBe('4.3.2027');
  });

  test('that swaps the day and the month is caught', async () => {
    await browser.open(calendar(selects, "(month + 1) + '.' + day + '.' + year"));
    expect((await browser.run('fill', '#date', '2027-03-04')).verdict).toBe('unmet');
  });
});

test('a datalist offers its options', async () => {
  await browser.open(
    '<input id="city" list="all" aria-label="City"><datalist id="all"><option value="Yorkton"><option value="York"></datalist>',
  );
  expect((await browser.run('select', '#city', 'Leeds')).text).toContain('"Yorkton", "York"');
  expect((await browser.run('select', '#city', 'York')).verdict).toBe('verified');
  expect(await browser.truth('city.value')).toBe('York');
});

test('a dependent select is given time to load', async () => {
  await browser.open('<select id="city" aria-label="City"><option>Choose</option></select>');
  await browser.truth(`void setTimeout(() => city.add(new Option('York')), 1500)`);
  expect((await browser.run('select', '#city', 'York')).verdict).toBe('verified');
  expect(await browser.truth('city.value')).toBe('York');
});

test('a field that uses up its text is not given it twice', async () => {
  await browser.open(
    `<input id="scan" aria-label="Scan" oninput="if (value.length === 5) { items.append('Item ' + value + ' '); value = '' }"><p id="items"></p>`,
  );
  await browser.run('fill', '#scan', '12345');
  expect(await browser.truth('items.textContent')).toBe('Item 12345 ');
});

test('a cell that changes on a click is clicked once', async () => {
  await browser.open(`<table><tr><td>Bolt</td><td id="state"
    onclick="textContent = textContent === 'Paid' ? 'Unpaid' : 'Paid'; fetch('/lab/toggle', { method: 'POST' })">Unpaid</td></tr></table>`);
  expect((await browser.run('fill', '#state', 'Paid')).verdict).toBe('verified');
  expect(browser.writesTo('/lab/toggle')).toHaveLength(1);
});

test('a file that the page names in a refusal is not taken for accepted', async () => {
  writeFileSync(join(browser.folder, 'notes.txt'), 'hello');
  await browser.open(
    `<input type="file" onchange="note.textContent = files[0].name + ' is not allowed'; value = ''"><p id="note"></p>`,
  );
  expect((await browser.run('upload', 'input', 'notes.txt')).verdict).toBe('unmet');
});

test.each([
  ['before', 'Yes <input type="radio" name="a" id="yes"> No <input type="radio" name="a" id="no">'],
  ['after', 'Agree? <input type="radio" name="a" id="yes"> Yes <input type="radio" name="a" id="no"> No'],
])('radio buttons whose bare names stand %s them get their own', async (_, html) => {
  await browser.open(`<p>${html}</p>`);
  await browser.run('check', 'label=No');
  expect(await browser.truth('[yes.checked, no.checked]')).toEqual([false, true]);
});

test('an icon that collapses while its hover image loads still gets its click', async () => {
  await browser.open(`<span id="more" style="display: inline-block; width: 20px; height: 20px"
    onmouseover="if (!window.loaded) { style.width = 0; window.loaded = setTimeout(() => (style.width = '20px'), 50) }"
    onclick="window.clicks = (window.clicks ?? 0) + 1"></span>`);
  await browser.run('click', '#more');
  expect(await browser.truth('window.clicks')).toBe(1);
});

test('a quick meta refresh is followed before the verdict', async () => {
  const declined = browser.site.page('<p>Payment declined</p>');
  const thanks = browser.site.page(`<meta http-equiv="refresh" content="1; url=${declined}"><p>Thank you</p>`);
  await browser.open(`<a href="${thanks}">Finish</a>`);
  const reply = await browser.run('click', 'a', '--expect-text', 'Thank you');
  expect(reply.verdict).toBe('unmet');
  expect(reply.text).toContain('Payment declined');
});
