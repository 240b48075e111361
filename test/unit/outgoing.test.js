// What the gate makes of a request, before it leaves.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { messageOnlyReads } from '../../src/contracts/seal.ts';
import { outgoingRequest, patternOfReads } from '../../src/driver/gate/outgoing.ts';
import { keysOfRequest } from '../../src/driver/gate/repeats.ts';

/** `line` is a method, a path and perhaps a body. */
function outgoing(line, entries = []) {
  const [, method, path, body] = /^(\S+) (\S+)(?: (.*))?$/s.exec(line);
  const sent = body && { hasPostData: true, postDataEntries: [{ bytes: Buffer.from(body).toString('base64') }] };
  const request = { method, url: `https://shop.test${path}`, headers: {}, ...sent };
  return outgoingRequest({ request, resourceType: 'Fetch' }, entries);
}

const graphql = (query) => `POST /graphql ${JSON.stringify({ query })}`;

test.each([
  ['DELETE /api/customers/3', 'delete'],
  ['POST /customers/3/delete/', 'delete'],
  ['POST /delete/copper-kettle', 'delete'],
  ['POST /konto/l%C3%B6schen', 'delete'],
  ['POST /customers/3 _method=delete', 'delete'],
  ['POST /admin/shop/plant/ action=delete_selected&_selected_action=1', 'delete'],
  ['POST /orders/3 order%5Blines%5D%5B0%5D%5B_destroy%5D=1', 'delete'],
  ['POST /api/batch {"requests":[{"method":"DELETE","url":"/api/x/1"}]}', 'delete'],
  ['POST /trpc/post.delete?batch=1 {"0":{"id":3}}', 'delete'],
  ['GET /post.php?action=trash&post=3&_wpnonce=3f9a1c77d0', 'delete'],
  [graphql('mutation Tidy($id: ID!) { gone: removeCustomer(id: $id) { id } }'), 'delete'],
  ['POST /v1/charges amount=4200', 'pay'],
  ['POST /rpc {"jsonrpc":"2.0","method":"mail.send"}', 'send'],
  ['PUT /articles/3/publish', 'publish'],

  ['POST /api/customers {"name":"Delete me","note":"pay and send"}', undefined],
  ['PUT /wiki/How-to-delete-old-files-safely', undefined],
  ['PATCH /api/payments/3 {"note":"late"}', undefined],
  ['POST /admin/shop/payment/add/ amount=3', undefined],
  ['POST /settings auto_delete=on&order%5B_destroy%5D=0', undefined],
  ['GET /customers/3/delete?next=/', undefined],
  ['GET /invite?token=3f9a1c77d0b2e4f6', undefined],
  ['DELETE /api/session', undefined],
  ['DELETE /api/posts/3/likes', undefined],
  ['POST /api/send {"type":"event","payload":{"url":"/"}}', undefined],
  [graphql('mutation { renameList(name: "delete { me }") { deletedAt canPublish } }'), undefined],
])('%s would %s', async (line, risk) => {
  expect((await outgoing(line)).risk).toBe(risk);
});

test('shows typed values first, and no secret whatever its field is called', async () => {
  const entries = [
    { kind: 'text', value: 'Copper kettle' },
    { kind: 'secret', value: 'tin-whistle-9' },
  ];
  const { fields } = await outgoing('POST /x csrf=k9f2m4x7&q2=tin-whistle-9&data={"name":"Copper+kettle"}', entries);
  expect(fields.map(({ name, value }) => `${name}=${value}`)).toEqual([
    'data.name=Copper kettle',
    'csrf=••••••',
    'q2=••••••',
  ]);
});

test('a repeat is known by what was typed, whatever else goes with it and however it is encoded', async () => {
  const name = fc.stringMatching(/^[a-zäé]{4,12}( [a-z&=%]{1,8})?$/);
  const keysOf = async (value, body) => keysOfRequest(await outgoing(`POST /items ${body}`, [{ kind: 'text', value }]));
  const isKnownAgain = fc.asyncProperty(name, name, fc.nat(), async (typed, other, time) => {
    const first = await keysOf(typed, new URLSearchParams({ name: typed, time: -1 }));
    const matches = async (value) =>
      (await keysOf(value, JSON.stringify({ time, item: { name: value } }))).some((key) => first.includes(key));
    expect([await matches(typed), await matches(other)]).toEqual([true, other === typed]);
  });
  await fc.assert(isKnownAgain, { seed: 16, numRuns: 100 });
});

test.each([
  ['2', true],
  ['{"type":"ping"}', true],
  ['[null,"4","phoenix","heartbeat",{}]', true],
  ['{"id":"1","type":"subscribe","payload":{"query":"subscription { items }"}}', true],
  ['{"id":"1","type":"subscribe","payload":{"query":"mutation { add }"}}', false],
  ['{"text":"ping me later"}', false],
  ['{"type":"ping","data":"你好"}', false],
  ['42', false],
])('the message %s only reads: %s', (text, reads) => {
  expect(messageOnlyReads({ url: 'wss://shop.test/live', text }, { reads: patternOfReads([]) })).toBe(reads);
});
