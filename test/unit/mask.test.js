import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { maskExchange, maskHeader, maskText, maskUrl } from '../../src/tools/debug/mask.ts';

const FORM = 'application/x-www-form-urlencoded';
const JWT = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl';

function masked({ sent = '', received = '', status = 200, type = 'application/json' }) {
  const side = (text, value) => ({ headers: [{ name: 'Content-Type', value }], body: { text } });
  const { request, response } = maskExchange({
    url: '',
    status,
    request: side(sent, type),
    response: side(received, ''),
  });
  return { sent: request.body.text, received: response.body.text };
}

test.each([
  [
    'https://noor:pw@a.test/x?page=2&api_key=k&code=abc#access_token=t',
    'https://***@a.test/x?page=2&api_key=***&code=***#access_token=***',
  ],
  ['https://a.test/?code=INVALID_EMAIL&author=ada&zipcode=1&keyword=x', undefined],
  ['https://a.test/?next=%2Fa%3Ftoken%3Dabc%26tab%3D1', 'https://a.test/?next=%2Fa%3Ftoken%3D***%26tab%3D1'],
  [
    'https://a.test/?next=/a?token=abc&user%5Bpassword%5D=x',
    'https://a.test/?next=/a?token=***&user%5Bpassword%5D=***',
  ],
  [`https://a.test/reset/${JWT}`, 'https://a.test/reset/***'],
])('the URL %s', (url, shown = url) => {
  expect(maskUrl(url)).toBe(shown);
});

test.each([
  ['Authorization', 'Basic bm9vcjpwdw==', 'Basic ***'],
  ['Authorization', 'Bearer undefined', undefined],
  ['X-Api-Key', 'k', '***'],
  ['X-CSRFToken', 'k', '***'],
  ['cookie', 'a=1; b=x=y', 'a=***; b=***'],
  ['Set-Cookie', 'sid=1; Path=/; HttpOnly', 'sid=***; Path=/; HttpOnly'],
  ['Location', '/back?code=abc&state=1', '/back?code=***&state=1'],
  ['Access-Control-Allow-Credentials', 'true', undefined],
  ['WWW-Authenticate', 'Bearer error="invalid_token"', undefined],
])('the header %s: %s', (name, value, shown = value) => {
  expect(maskHeader({ name, value }).value).toBe(shown);
});

test.each([
  [`got ${JWT} for you`, 'got *** for you'],
  ['Authorization: Bearer abc.def-123', 'Authorization: Bearer ***'],
  [
    "{user: 'ada', accessToken: 'a b'} secret=xyz, token: abc",
    "{user: 'ada', accessToken: '***'} secret=***, token: ***",
  ],
  ['body: "{\\"password\\":\\"hunter2\\"}"', 'body: "{\\"password\\":\\"***\\"}"'],
  ["Bearer token missing; token: undefined; {password: 'is too short'}", undefined],
  ["SyntaxError: Unexpected token '<', code=500", undefined],
])('the message %s', (text, shown = text) => {
  expect(maskText(text)).toBe(shown);
});

describe('a body', () => {
  test.each([
    [
      '{"id": 12345678901234567890, "pin": 1234, "password": "", "code": "SAVE10"}',
      '{"id": 12345678901234567890, "pin": "***", "password": "", "code": "SAVE10"}',
    ],
    ['{"password":"is too short","code":"123456"}', '{"password":"***","code":"***"}'],
    [
      '[{"name":"password","value":"x"},{"name":"city","value":"y"}]',
      '[{"name":"password","value":"***"},{"name":"city","value":"y"}]',
    ],
    [
      '{"variables":"{\\"secret\\":\\"x\\"}","tokens":["a"]',
      '{"variables":"{\\"secret\\":\\"***\\"}","tokens":["***"]',
    ],
    ['<login><Password>x</Password></login>', '<login><Password>***</Password></login>'],
  ])('that is sent: %s', (sent, shown) => {
    expect(masked({ sent }).sent).toBe(shown);
  });

  test.each([
    [200, '{"access_token":"a","token_type":"Bearer"}', '{"access_token":"***","token_type":"Bearer"}'],
    [200, '{"code":"INVALID_EMAIL","errors":{"password":["is too short"]}}', undefined],
    [422, '{"password":"ist zu kurz","token":"expired","otp":"太短"}', undefined],
    [401, '{"csrf_token":"a1b2"}', '{"csrf_token":"***"}'],
    [422, '{"loc":["password"],"input":"hunter 2"}', '{"loc":["password"],"input":"***"}'],
    [
      422,
      '<input type=hidden name="_csrf" value="abc"><p>Password: required',
      '<input type=hidden name="_csrf" value="***"><p>Password: required',
    ],
  ])('that comes with %d: %s', (status, received, shown = received) => {
    expect(masked({ sent: '{"password":"hunter 2"}', received, status }).received).toBe(shown);
  });

  test('that is sent never shows a secret, and keeps the field beside it', () => {
    const names = fc.constantFrom('password', 'newPassword', 'user[password_confirmation]', 'client_secret', 'API-KEY');
    const part = ([name, value]) => `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`;
    const isMasked = fc.property(names, fc.string(), (name, text) => {
      const fields = { [name]: `${text}hush${text}hush`, city: 'Oslo' };
      for (const [type, sent] of [
        ['application/json', JSON.stringify({ user: [fields] })],
        [FORM, String(new URLSearchParams(fields))],
        ['multipart/form-data; boundary=b', `${Object.entries(fields).map(part).join('')}--b--`],
      ]) {
        expect(masked({ sent, type }).sent).toMatch(/^(?!.*hush).*Oslo/s);
      }
    });
    fc.assert(isMasked, { seed: 1 });
  });

  test.each(['"[\\', '{', '<a ', '<input ', 'token=', 'eyJ', '://', 'a', ' ', '?a=%3F', "pw:'"])(
    'that repeats %j to the limit is still masked',
    (piece) => {
      const filler = piece.repeat(128_000 / piece.length);
      for (const start of ['', '['])
        expect(masked({ received: `${start}"${JWT}" ${filler}` }).received).not.toContain(JWT);
    },
  );
});
