// What needs approval, what the approval says, and what it is bound to.
import { describe, expect, test } from 'vitest';
import { store, useGuardedBrowser } from './support.js';

const browser = useGuardedBrowser();
const { run, open } = browser;

const write = (id) => `fetch('/lab/${id}', { method: 'POST' })`;
const written = () => browser.site.requests.filter(({ method }) => method === 'POST').map(({ path }) => path.slice(5));
const ticketIn = ({ text }) => /confirm (t\w+)/.exec(text)[1];
const confirm = (reply, authority) => browser.call('ticket_confirm', { ticket: ticketIn(reply) }, authority);

describe("the browser's own dialog", () => {
  const asking = (question, id) => `<button id="${id}" onclick="${question} && ${write(id)}">Apply</button>`;

  test.each([
    [`confirm('Permanently delete all 500 customers?')`, 'would delete'],
    [`confirm('Möchten Sie jetzt 20 € bezahlen?')`, 'would pay'],
    [`prompt('Type the name of the project to delete it', 'Apollo')`, 'would delete'],
    [`confirm('Merge them? This cannot be undone.')`, 'would do what cannot be undone'],
  ])('%s is accepted only with approval', async (question, does) => {
    await open(asking(question, 'all'));
    await run('click', '#all');
    const asked = await run('dialog', 'accept');
    expect([asked.exit, written()]).toEqual([3, []]);
    expect(asked.text).toContain(does);
    expect([(await confirm(asked)).exit, written()]).toEqual([0, ['all']]);
  });

  test("is dismissed without approval, and its ticket does not accept another record's", async () => {
    await open(['Ann', 'Bo'].map((name) => `<li>${name} ${asking(`confirm('Delete?')`, name)}`).join(''));
    await run('click', '#Ann');
    const asked = await run('dialog', 'accept');
    expect(asked.text).toContain('beside "Ann"');
    expect((await run('dialog', 'dismiss')).exit).toBe(0);
    await run('click', '#Bo');
    expect((await confirm(asked)).exit).toBe(1);
    expect([(await run('dialog', 'dismiss')).exit, written()]).toEqual([0, []]);
  });
});

/** Presses each control of a page, and gives what those that were stopped would do. Only the others may have written. */
async function stoppedAmong(controls, wrap) {
  await open(`<style>i, svg, img { display: inline-block; width: 16px; height: 16px }</style>
    ${controls.map((control, at) => `<div id="c${at}">${wrap(control, at)}</div>`).join('')}`);
  const stopped = [];
  for (const at of controls.keys()) {
    const { exit, text } = await run('click', `#c${at} :is(button, a)`);
    stopped.push(exit === 3 ? /would (\w+)/.exec(text)[1] : undefined);
  }
  return stopped;
}

async function expectRisks(cases, wrap) {
  const controls = cases.map(([control]) => control);
  const stopped = await stoppedAmong(controls, wrap);
  expect(controls.map((control, at) => [control, stopped[at]])).toEqual(
    cases.map(([control, does]) => [control, does]),
  );
  expect(written()).toEqual(cases.flatMap(([, does], at) => (does ? [] : String(at))));
}

test('a button is judged by its words in any language, or else by its icon', () =>
  expectRisks(
    [
      ['Move to trash', 'delete'],
      ['Subscribe for $20/month', 'pay'],
      ['Konto löschen', 'delete'],
      ['送信', 'send'],
      ['🗑️', 'delete'],
      ['<i class="fa fa-paper-plane"></i>', 'send'],
      ['<span class="material-icons">credit_card</span>', 'pay'],
      ['<svg><use href="#ri-dustbin-2"/></svg>', 'delete'],
      ['<svg data-testid="ShoppingCartCheckoutIcon"></svg>', 'pay'],
      ['<svg><title>Paper airplane</title></svg>', 'send'],
      ['<img src="/lab/bin.3f2a.svg">', 'delete'],
      ['<img src="/lab/7.png" alt="Waste basket">', 'delete'],
      ['<i style="mask-image: url(/lab/trash.svg)"></i>', 'delete'],
      ['<i class="fa fa-trash"></i> Clear filters'],
      ['<i class="fa fa-trash-restore"></i>'],
      ['<i class="fa fa-cart-plus"></i>'],
      ['<i class="card-icon pencil"></i>'],
    ],
    (content, at) => `<button onclick="${write(at)}">${content}</button>`,
  ));

test('"Enviar" only submits a record, unless its form is a message, a transfer or a chat', () =>
  expectRisks(
    [
      [['Nombre', 'Ciudad']],
      [['Nombre', 'Mensaje'], 'send'],
      [['Cuenta', 'Importe'], 'send'],
      [['Escribe aquí'], 'send'],
    ],
    (labels, at) => `<form onsubmit="${write(at)}; return false">
      ${labels.map((label) => `<label>${label} <input></label>`).join('')}<button>Enviar</button></form>`,
  ));

describe('a link', () => {
  test('that only opens a page needs no approval, and the yes on that page does', async () => {
    const asking = browser.site.page(`<h1>Plants</h1><p>Are you sure you want to delete "Alder"?</p>
      <form method="post" action="/lab/gone"><input type="submit" value="Yes, I’m sure"></form>`);
    await open(`<a id="route" href="#/pay">Pay</a> <a id="page" href="${asking}">Delete</a>`);
    expect([(await run('click', '#route')).exit, (await run('click', '#page')).exit]).toEqual([0, 0]);
    const asked = await run('click', 'input');
    expect([asked.exit, written()]).toEqual([3, []]);
    expect(asked.text).toContain('Alder');
  });

  test('that acts as a button needs approval', async () => {
    const links = [
      'href="#"',
      'href=""',
      'href="javascript:void 0"',
      'href="/lab/7" data-method="delete"',
      'href="/lab/7" data-turbo-method="delete"',
      'href="/lab/7" onclick="return false"',
      'href="/lab/7?_wpnonce=8f3a61c2d9"',
      'href="/lab/7?action=trash"',
    ];
    const stopped = await stoppedAmong(links, (attributes) => `<a ${attributes}>Delete</a>`);
    expect([stopped, browser.requestsTo('/lab/7')]).toEqual([links.map(() => 'delete'), []]);
  });
});

const remove = (id) => `<button id="${id}" onclick="${write(id)}">Delete</button>`;

test.each([
  ['heading', `<h1>Shop</h1><h2>Ann Lee</h2><p>Since 2020</p><div><button>Edit</button>${remove('it')}</div>`],
  [
    'dialog',
    `<h1>Shop</h1><dialog open><p>Ann Lee</p><div><div><button>Keep</button>${remove('it')}</div></div></dialog>`,
  ],
  [
    'editor',
    `<section><header>${remove('it')}</header><form><input aria-label="Name" value="Ann Lee"></form></section>`,
  ],
  [
    'selection',
    `<h1>Shop</h1>${remove('it')}<table><tr><td><input type=checkbox><td>Bo<tr><td><input type=checkbox checked><td>Ann Lee</table>`,
  ],
])('outside a row, an approval names the record by its %s', async (_, html) => {
  await open(html);
  expect((await run('click', '#it')).text).toContain('beside "Ann Lee"');
});

describe('a ticket', () => {
  const row = (age) =>
    `<ul><li>Fern <span id="tick">${age}</span> $20 ${remove('it')}<li>Hedge ${remove('other')}</ul>`;
  const form = (clock) =>
    `<form onsubmit="return false"><p id="tick">${clock}</p><input aria-label="Seat">${remove('it')}</form>`;

  test.each([
    [row, 'now', '<b>1</b> minute ago', ['it']],
    [row, 'vor 59 Sekunden', 'vor einer Minute', ['it']],
    [form, 'Reserved for <b>04:59</b>', 'Reserved for <b>04:12</b>', ['it']],
    [form, '$20, 04:59 left', '$200, 04:12 left', []],
    [row, '$5, 2 minutes ago', '$50, 3 minutes ago', []],
    [form, 'Departs at 04:59', 'Departs at 06:10', []],
  ])('%#: outlives only what time changes', async (page, before, after, writes) => {
    await open(page(before));
    const [, ref] = /button "Delete".*?(e\d+)|(e\d+).*button "Delete"/
      .exec((await run('snapshot')).text)
      .filter(Boolean);
    const asked = await run('click', `@${ref}`);
    await browser.truth(`tick.innerHTML = ${JSON.stringify(after)}`);
    await confirm(asked);
    expect(written()).toEqual(writes);
  });

  test('is void if time is all that tells its record from the next', async () => {
    await open(
      `<ul><li>Backup <span id="tick">5 minutes ago</span> ${remove('it')}<li>Backup 9 minutes ago ${remove('old')}</ul>`,
    );
    const asked = await run('click', '#it');
    await browser.truth(`tick.textContent = 'just now'`);
    expect([(await confirm(asked)).exit, written()]).toEqual([1, []]);
  });
});

describe('"always"', () => {
  const PEOPLE = `<ul><li>Ann <span id="age">now</span> ${remove('Ann')}<li>Bo ${remove('Bo')}</ul>`;
  const always = async (target) => confirm(await run('click', target), { always: true });

  test('covers the record that the approval named, and no other', async () => {
    await open(PEOPLE);
    await always('#Ann');
    await browser.truth(`age.textContent = '2 minutes ago'`);
    expect([(await run('click', '#Ann')).exit, (await run('click', '#Bo')).exit]).toEqual([0, 3]);
    await open(PEOPLE);
    expect([(await run('click', '#Ann')).exit, written()]).toEqual([3, ['Ann', 'Ann']]);
  });

  test('is not kept for a dialog, whose words may be the same for every record', async () => {
    await open(`<dialog open>Are you sure? ${remove('it')}</dialog>`);
    await always('#it');
    expect([(await run('click', '#it')).exit, written()]).toEqual([3, ['it']]);
  });

  test('that was stored without a record holds only where none is named', async () => {
    const grant = { id: 'a1', origin: browser.site.origin, subject: 'button "Delete"', does: 'delete', time: '2031' };
    store(browser.home, 'approvals', { approvals: [grant] });
    await open(remove('lone') + PEOPLE);
    expect([(await run('click', '#lone')).exit, (await run('click', '#Bo')).exit, written()]).toEqual([0, 3, ['lone']]);
  });
});
