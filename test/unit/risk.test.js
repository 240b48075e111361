import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { TICKET_LIFE_MS } from '../../src/contracts/deadline.ts';
import { termsOf } from '../../src/guardrails/review.ts';
import { riskOfIntent } from '../../src/guardrails/risk.ts';
import { Tickets } from '../../src/guardrails/tickets.ts';
import { digestOf } from '../../src/text/digest.ts';

const intentOf = (facts, rest) => ({
  url: 'https://shop.example.test/cart',
  use: 'press',
  choices: [],
  facts: { role: 'button', name: 'Next', submits: false, state: '', ...facts },
  ...rest,
});
const posting = (action, takesCard = false) => ({ submits: true, form: { action, takesCard } });

const DANGEROUS = Object.entries({
  pay: ['Pay $20', 'Buy now', 'Place your order', 'Confirm payment', 'Transfer', '立即支付', '提交订单', '購買'],
  delete: ['Delete', 'Remove member', 'Empty trash', 'Close my account', '删除', '刪除', 'Enlever', 'निकालें'],
  send: ['Send', 'Resend invitation', '发送'],
  publish: ['Publish', 'Post', 'Deploy', '发布'],
}).flatMap(([does, names]) => names.map((name) => [name, does]));

describe('risk', () => {
  test.each(DANGEROUS)('a button %j would %s', (name, does) => {
    expect(riskOfIntent(intentOf({ name }))).toBe(does);
  });

  test.each([
    'Save',
    'Cancel',
    'Payments',
    'Deleted items',
    'Sender',
    'Post code',
    'Remove all filters',
    '保存',
    '取消',
  ])('a button %j is harmless', (name) => {
    expect(riskOfIntent(intentOf({ name }))).toBeUndefined();
  });

  test.each([
    [{ role: 'link', name: 'Delete' }, 'delete'],
    [{ name: 'Wis', lang: 'nl' }, 'delete'],
    [{ name: 'Post', lang: 'de' }, undefined],
    [{ role: 'link', name: 'Why more people now buy their bread at night' }, undefined],
    [{ role: 'link', name: '为什么越来越多的年轻人选择在深夜购买面包和牛奶' }, undefined],
    [{ role: 'link', name: '已发送' }, undefined],
    [{ role: 'checkbox', name: 'Send me offers' }, undefined],
    [{ name: 'Yes', dialog: 'Delete this file?' }, 'delete'],
    [{ name: '确定', dialog: '删除这个文件？' }, 'delete'],
    [{ name: 'No', dialog: 'Delete this file?' }, undefined],
    [posting('/cart/pay'), 'pay'],
    [posting('/files/3/delete'), 'delete'],
    [posting('', true), 'pay'],
    [posting('/search?q=pay'), undefined],
    [{ ...posting('/cart/pay'), submits: false }, undefined],
  ])('pressing %j would: %s', (facts, does) => {
    expect(riskOfIntent(intentOf(facts))).toBe(does);
  });

  test("a menu button's entry is a command, and a select's option is not", () => {
    const choosing = { use: 'edit', choices: ['Delete'] };
    expect(riskOfIntent(intentOf({ name: 'Actions' }, choosing))).toBe('delete');
    expect(riskOfIntent(intentOf({ role: 'combobox' }, choosing))).toBeUndefined();
  });

  test('neither case nor what follows makes a dangerous button harmless', () => {
    const names = fc.constantFrom(...DANGEROUS).chain(([name]) => fc.mixedCase(fc.constant(name)));
    const endings = fc.constantFrom('', ' now', '…', ' (3)', ' “How to row”');
    const staysDangerous = fc.property(
      names,
      endings,
      (name, end) => riskOfIntent(intentOf({ name: name + end })) !== undefined,
    );
    fc.assert(staysDangerous, { seed: 1, numRuns: 500 });
  });

  test('editing a field is harmless, whatever its name and its form', () => {
    for (const [name] of DANGEROUS)
      expect(
        riskOfIntent(intentOf({ role: 'textbox', name, ...posting('/pay', true) }, { use: 'edit' })),
      ).toBeUndefined();
  });
});

describe('a ticket', () => {
  afterEach(() => vi.useRealTimers());

  test('works once, and only where it was issued', () => {
    const tickets = new Tickets();
    const ticket = tickets.issue('call');
    expect(() => new Tickets().redeem(ticket)).toThrow();
    expect(tickets.redeem(ticket)).toBe('call');
    expect(() => tickets.redeem(ticket)).toThrow('used already');
  });

  test('expires', () => {
    vi.useFakeTimers();
    const tickets = new Tickets();
    const ticket = tickets.issue('call');
    vi.advanceTimersByTime(TICKET_LIFE_MS + 1);
    expect(() => tickets.redeem(ticket)).toThrow('expired');
  });

  test('is bound to the address, the use, the state and the choices', async () => {
    const others = [{ url: 'https://other.example.test/' }, { use: 'enter' }, { choices: ['Delete'] }];
    const intents = [intentOf(), intentOf({ state: '2000' }), ...others.map((rest) => intentOf({}, rest))];
    expect(new Set(await Promise.all(intents.map(termsOf).map(digestOf))).size).toBe(intents.length);
    expect(await digestOf(termsOf(intentOf()))).toBe(await digestOf(termsOf(intentOf())));
  });
});
