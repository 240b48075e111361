import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { ChatSecrets } from '../../src/agent/secrets.ts';
import { Journal } from '../../src/batches/journal.ts';
import { planBatch } from '../../src/batches/plan.ts';
import { reportCsv } from '../../src/batches/report/csv.ts';
import { reportHtml } from '../../src/batches/report/page.ts';
import { reportOf } from '../../src/batches/standing.ts';
import { Secrets } from '../../src/guardrails/secrets.ts';
import { secretsSchema } from '../../src/guardrails/settings.ts';
import { Chats } from '../../src/hosts/node/chats.ts';
import { StoredFile } from '../../src/hosts/node/stored.ts';
import { draftOf } from '../../src/system/files.ts';
import { maskExchange } from '../../src/tools/debug/mask.ts';
import { redactResult } from '../../src/tools/redaction.ts';
import { workflowSchema } from '../../src/workflows/workflow.ts';

function secretsWith(kind, value) {
  const secrets = new Secrets({});
  secrets.seen.add(kind, value);
  return secrets;
}

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-secrets-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function sentAs(secrets, type, text) {
  const request = { headers: [{ name: 'Content-Type', value: type }], body: { text } };
  return maskExchange({ url: '', request, response: { headers: [] } }, secrets).request.body.text;
}

test('a typed password is in no request, whatever its field is called and however it is encoded', () => {
  const isMasked = fc.property(fc.string({ unit: 'grapheme', maxLength: 12 }), (middle) => {
    const password = `hush${middle}hush`;
    const secrets = secretsWith('password', password);
    for (const [type, text] of [
      ['application/json', JSON.stringify({ x: password, city: 'Oslo' })],
      ['application/json', JSON.stringify({ x: Buffer.from(password).toString('base64'), city: 'Oslo' })],
      ['application/x-www-form-urlencoded', String(new URLSearchParams({ x: password, city: 'Oslo' }))],
    ])
      expect(sentAs(secrets, type, text)).toMatch(/^(?!.*(hush|aHVz)).*Oslo/s);
  });
  fc.assert(isMasked, { seed: 1, numRuns: 25 });
});

test.each([
  ['password', 'Grüße-2031', 'x=Gr%FC%DFe-2031', 'x=‹password›'],
  ['password', 'hunter2', '%22hunter2%22, not hunter21', '%22‹password›%22, not hunter21'],
  ['password', 'admin', '/admin/?x=admin, http://a:admin@b', '/admin/?x=‹password›, http://a:‹password›@b'],
  ['card', '4242 4242 4242 4242', '4242-4242-4242-4242 4242424242424242', '‹card› ‹card›'],
  ['cvc', '123', '123 orders, /orders/123, $1,123.00', undefined],
  ['code', '482913', '482913. 1482913 0.482913 [4,8,2,9,1,3]', '‹code›. 1482913 0.482913 [‹code›]'],
  ['token', '1042771', 'Shop 1042771 at ?sid=1042771', 'Shop 1042771 at ?sid=‹token›'],
])('the %s %s in %s', (kind, value, text, shown = text) => {
  const secrets = secretsWith(kind, value);
  expect([secrets.redact(text), secrets.redact(shown)]).toEqual([shown, shown]);
});

test('a question about a write shows its payload without the secrets in it', () => {
  const payload = { c: '123', api_key: 'heron-71', note: '123 Mill Lane', total: '123,50', reset_password: '1' };
  const replyWith = (fields) => {
    const sends = Object.entries(fields).map(([name, value]) => ({ name, value }));
    const details = [
      'POST /orders/123',
      JSON.stringify(fields),
      ...sends.map(({ name, value }) => `${name}: ${value}`),
    ];
    return { exit: 3, lines: details, data: { verdict: 'blocked', details, sends } };
  };
  expect(redactResult(replyWith(payload), secretsWith('cvc', '123'))).toEqual(
    replyWith({ ...payload, c: '‹cvc›', api_key: '‹token›' }),
  );
});

test('a site is asked to veil only the secrets that it has had', () => {
  const secrets = new Secrets({ shop: { value: 'heron-71', origins: ['https://id.shop.test'] } });
  secrets.seen.add('password', 'otter-25', ['https://bank.test/']);
  const urls = ['https://www.shop.test/', 'https://bank.test/a', 'https://other.test/'];
  expect(urls.map((url) => secrets.patternsFor(url).length)).toEqual([1, 1, 0]);
});

test("a chat keeps no secret that the model typed, in its task, its calls or the model's words", async () => {
  const home = scratch();
  const chats = new Chats(home);
  const [store, streamed] = [chats.writer('c', { pictures: true }), []];
  const tell = new ChatSecrets().shield({
    onEvent: (event) => (event.type === 'text' ? streamed.push(event.delta) : store(event)),
    onRevision: (revise) => chats.revise('c', revise),
  });
  const actions = [
    { do: 'fill', on: '@e1', value: 'Ada' },
    { do: 'fill', on: '@e2', value: 'walnuts' },
    { do: 'press', value: '§' },
    { do: 'fill', on: 'label=Passwort', value: 'never-typed' },
  ];
  const call = { id: '1', tool: 'page_act', input: { actions } };
  const outcome = (secret) => ({ verdict: 'verified', facts: [], secret });
  const data = { ...outcome('password'), preceding: [outcome(), outcome('password')] };
  for (const event of [
    { type: 'start', task: 'Sign in as Ada with walnuts, at https://a.test/?token=made-up-4f9c2b.' },
    { type: 'reply', text: '', calls: [call], memo: { content: { parts: [{ text: 'Type walnuts' }] } } },
    { type: 'call', call },
    { type: 'result', call, result: { exit: 0, lines: [], data }, text: '' },
    ...['I typed wal', 'nuts.'].map((delta) => ({ type: 'text', delta })),
    { type: 'reply', text: 'I typed walnuts.', calls: [] },
  ])
    tell(event);

  const stored = readFileSync(join(home, 'chats', 'c.jsonl'), 'utf8');
  expect(stored).not.toMatch(/walnuts|§|never-typed|4f9c2b/);
  expect(streamed.join('')).toMatch(/^I typed ‹password.*›\.$/);
  const [start, reply] = await chats.read('c', { pictures: true });
  expect([start.task, reply.calls[0].input.actions[0].value]).toEqual([expect.stringContaining('as Ada with'), 'Ada']);
  expect(actions[1].value).toBe('walnuts');
});

test("a batch's reports have stand-ins for the secrets in its file", async () => {
  const workflow = workflowSchema.parse({
    parameters: { name: {}, card_code: { columns: ['C'] } },
    steps: [
      { do: 'open', value: 'https://shop.test' },
      { do: 'fill', on: '#it', value: '{{name}} {{card_code}}' },
    ],
  });
  const csv = 'name,C,Passwort,Notes,Signature\nAda,9317,walnuts,Use 4242 4242 4242 4242,Lovelace';
  const past = { journal: new Journal({ append: async () => undefined }), identity: undefined };
  const file = { name: 'rows.csv', bytes: new TextEncoder().encode(csv) };
  const report = reportOf(
    await planBatch({ name: 'add', workflow }, file, {}, past, new Secrets({})),
    'add',
    'rows.csv',
  );
  expect(reportCsv(report)).toContain('Ada,‹cvc›,‹password›,Use ‹card›,Lovelace');
  expect(reportCsv(report) + reportHtml(report)).not.toMatch(/9317|walnuts|4242 /);
});

test('removing a secret removes the draft that a killed save has left', () => {
  const home = scratch();
  const file = new StoredFile(join(home, 'secrets.json'), secretsSchema);
  writeFileSync(draftOf(file.path), 'heron-71');
  writeFileSync(join(home, '.secrets.json-notes'), '');
  file.update(() => ({ secrets: {} }));
  expect(readdirSync(home).sort()).toEqual(['.secrets.json-notes', 'secrets.json']);
});
