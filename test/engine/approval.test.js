import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

const CHECKOUT = `<form id="form" onsubmit="event.preventDefault();
    fetch('/lab/charge', { method: 'POST', body: amount.value }).then(() => out.append('Receipt issued'))">
  <p id="payee">To the rowing club</p>
  <label>Amount <input id="amount" value="20"></label><input type="hidden" id="account" value="111">
  <button id="pay"><span id="icon">Pay</span> now</button></form><p id="out"></p>`;

const charges = () => browser.writesTo('/lab/charge').map(({ body }) => body);
const ticketIn = ({ text }) => /surefoot confirm (\S+)$/.exec(text.trimEnd())[1];

/** Runs a command that must stop for approval, and returns its ticket. */
async function ticketFor(...command) {
  const reply = await browser.run(...command);
  expect(reply).toMatchObject({ verdict: 'blocked', exit: 3 });
  return ticketIn(reply);
}

describe('a ticket', () => {
  test('runs the action once, with its expectation', async () => {
    await browser.open(CHECKOUT);
    const ticket = await ticketFor('click', '#pay', '--expect-text', 'Receipt issued');
    expect(charges()).toEqual([]);
    expect(await browser.run('confirm', ticket)).toMatchObject({ verdict: 'verified', exit: 0 });
    expect((await browser.run('confirm', ticket)).exit).toBe(1);
    expect(charges()).toEqual(['20']);
    await ticketFor('click', '#pay');
  });

  test('that is confirmed twice at once still runs once', async () => {
    await browser.open(CHECKOUT);
    const ticket = await ticketFor('click', '#pay');
    await Promise.all([browser.run('confirm', ticket), browser.run('confirm', ticket)]);
    expect(charges()).toEqual(['20']);
  });

  test.each([
    ['the amount', `amount.value = '2000'`],
    ['a hidden field', `account.value = '999'`],
    ["the form's text", `payee.textContent = 'To somebody else'`],
    ["the button's name", `icon.textContent = 'Pay double'`],
    ["the form's address", `form.action = '/lab/elsewhere'`],
  ])('is void once %s has changed', async (_, script) => {
    await browser.open(CHECKOUT);
    const ticket = await ticketFor('click', '#pay');
    await browser.truth(script);
    const reply = await browser.run('confirm', ticket, '--timeout', '5s');
    expect(reply.verdict).toBe('blocked');
    expect(reply.text).toContain('changed');
    expect(charges()).toEqual([]);
  });

  test('is void if the amount changes as the pointer arrives', async () => {
    await browser.open(`${CHECKOUT}<script>pay.onpointerenter = () => { amount.value = '2000' }</script>`);
    await browser.run('confirm', await ticketFor('click', '#pay'));
    expect(charges()).not.toContain('2000');
  });

  test('survives a change elsewhere on the page', async () => {
    await browser.open(CHECKOUT);
    const ticket = await ticketFor('click', '#pay');
    await browser.truth(`out.append('Two new messages')`);
    await browser.run('confirm', ticket);
    expect(charges()).toEqual(['20']);
  });

  test('that was never issued is refused', async () => {
    expect((await browser.run('confirm', 't00000000')).exit).toBe(1);
  });

  test('approves one action of several, and the next gets its own', async () => {
    await browser.open(CHECKOUT);
    const pay = { do: 'click', on: '#pay' };
    const actions = [{ do: 'fill', on: '#amount', value: '35' }, pay, pay];
    const first = await browser.run('call', 'page_act', JSON.stringify({ actions }));
    expect(first.exit).toBe(3);
    const second = await browser.run('confirm', ticketIn(first));
    expect(second.exit).toBe(3);
    expect(ticketIn(second)).not.toBe(ticketIn(first));
    expect(charges()).toEqual(['35']);
  });
});

describe('every way to submit a payment needs approval', () => {
  test.each([
    [['click', '#icon'], '20'],
    [['dblclick', '#pay'], '20'],
    [['fill', '#amount', '35', '--submit'], '35'],
    [['type', '#amount', '5\n'], '205'],
  ])('%j', async (command, amount) => {
    await browser.open(CHECKOUT);
    const ticket = await ticketFor(...command);
    expect(charges()).toEqual([]);
    await browser.run('confirm', ticket);
    expect(charges()[0]).toBe(amount);
  });

  test.each([
    ['Enter', 'amount'],
    ['Enter', 'pay'],
    ['Space', 'pay'],
  ])('%s in #%s', async (key, id) => {
    await browser.open(CHECKOUT);
    await browser.truth(`${id}.focus()`);
    const ticket = await ticketFor('press', key);
    expect(charges()).toEqual([]);
    await browser.run('confirm', ticket);
    expect(charges()).toEqual(['20']);
  });

  test('`download`', async () => {
    await browser.open(CHECKOUT);
    await ticketFor('download', '#pay');
    expect(charges()).toEqual([]);
  });

  test('unless --yes gave it in advance', async () => {
    await browser.open(CHECKOUT);
    expect((await browser.run('--yes', 'click', '#pay', '--expect-text', 'Receipt issued')).verdict).toBe('verified');
    expect(charges()).toEqual(['20']);
  });

  test('which no parameter can give', async () => {
    await browser.open(CHECKOUT);
    const actions = [{ do: 'click', on: '#pay', confirm: true }];
    expect((await browser.run('call', 'page_act', JSON.stringify({ actions }))).exit).toBe(2);
    expect(charges()).toEqual([]);
  });
});

describe('risk is read from the element', () => {
  const COUNTING = `<meta charset="utf-8"><script>presses = 0; addEventListener('click', (event) => { presses++; event.preventDefault() })</script>`;

  test.each([
    '<button id="it">Delete project</button>',
    '<button id="it">Send</button>',
    '<a id="it" href="#">Publish</a>',
    '<button id="it" aria-label="Delete">×</button>',
    '<input id="it" type="submit" value="Place order">',
    '<button id="it">立即支付</button>',
    '<button id="it">删除</button>',
    '<button id="it">发送</button>',
    '<button id="it">发布</button>',
    '<div role="dialog"><p>Delete this board?</p><button id="it">OK</button></div>',
    '<form><input autocomplete="cc-number" aria-label="Card"><button id="it">Continue</button></form>',
  ])('%s needs approval', async (html) => {
    await browser.open(COUNTING + html);
    await ticketFor('click', '#it');
    expect(await browser.truth('presses')).toBe(0);
  });

  test.each([
    '<button id="it" class="delete-pay-send">Save</button>',
    '<a id="it" href="#">Payment history</a>',
    '<button id="it">Remove filter</button>',
    '<label><input id="it" type="checkbox"> Send me the newsletter</label>',
    '<div role="dialog"><p>Delete this board?</p><button id="it">Cancel</button></div>',
    '<button id="it">保存</button>',
  ])('%s needs none', async (html) => {
    await browser.open(COUNTING + html);
    expect((await browser.run('click', '#it')).exit).toBe(0);
    expect(await browser.truth('presses')).toBe(1);
  });

  test('filling, hovering and tabbing in a payment form need none', async () => {
    await browser.open(CHECKOUT);
    expect((await browser.run('fill', '#amount', '35')).exit).toBe(0);
    expect((await browser.run('hover', '#pay')).exit).toBe(0);
    expect((await browser.run('press', 'Tab')).exit).toBe(0);
    expect(charges()).toEqual([]);
  });
});
