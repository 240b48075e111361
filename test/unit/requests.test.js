import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lineOf } from '../../src/contracts/fact-lines.ts';
import { listHeaders, typeOf } from '../../src/driver/requests/exchange.ts';
import { requestFacts } from '../../src/driver/requests/facts.ts';
import { classify, fateOf } from '../../src/driver/requests/request.ts';
import { markWrites } from '../../src/driver/requests/writes.ts';
import { showUrl } from '../../src/values/urls.ts';

const PAGE = 'https://app.example.com/orders';
const JSON_BODY = { 'Content-Type': 'application/json' };

/** The only request of a press. */
function request(method, address, { type = 'Fetch', headers = {}, page = PAGE } = {}) {
  const url = new URL(address, page).href;
  const document = type === 'Document' ? url : page;
  const exchange = { method, url, document, type: typeOf(type), request: { headers: listHeaders(headers) } };
  const classified = classify(exchange, { type, initiator: {} }, page);
  markWrites([classified], 'press');
  return classified;
}

describe('a request', () => {
  test.each([
    ['POST', '/orders', {}],
    ['DELETE', '/orders/4', { type: 'XHR' }],
    ['POST', '/orders', { type: 'Document' }],
    ['POST', 'https://data.example.com/orders', {}],
    ['POST', '/api/metrics', {}],
    ['POST', '/payments/collect', {}],
    ['PUT', '/playlists/4/track/9', {}],
    ['POST', 'https://backend.test/orders', { headers: { Authorization: 'Bearer x' } }],
    ['POST', 'https://backend.test/graphql', { headers: JSON_BODY }],
    ['PUT', 'https://storage.test/file', {}],
  ])('%s %s %j is a write', (...given) => {
    expect(request(...given)).toMatchObject({ write: true, background: false });
  });

  test.each([
    ['GET', '/orders', {}],
    ['OPTIONS', '/orders', {}],
    ['POST', '/orders/search', {}],
    ['POST', 'https://stats.test/e', {}],
    ['POST', 'https://errors.test/api/4/envelope/', { headers: JSON_BODY }],
    ['POST', 'https://stats.test/api/event', { headers: { 'Content-Type': 'text/plain' } }],
    ['POST', 'https://other.github.io/e', { page: 'https://mine.github.io/' }],
  ])('%s %s %j sets no verdict', (...given) => {
    expect(request(...given).write).toBe(false);
  });

  test.each([
    ['Document', false],
    ['Script', false],
    ['XHR', false],
    ['Image', true],
    ['Font', true],
    ['Ping', true],
    ['EventSource', true],
  ])('for a %s is background: %s', (type, background) => {
    expect(request('GET', '/thing', { type }).background).toBe(background);
  });

  test('is the same poll whatever its counter says', () => {
    const keyOf = (counter) => request('GET', `/feed?since=${counter}`).key;
    fc.assert(
      fc.property(fc.nat(), fc.nat(), (a, b) => keyOf(a) === keyOf(b)),
      { seed: 1 },
    );
    expect(request('GET', '/search?since=1').key).not.toBe(keyOf(1));
  });

  test.each([
    [{}, 'open', 'POST /orders'],
    [{ status: 204, error: 'ERR_ABORTED' }, 'done', 'POST /orders answered 204'],
    [{ status: 303 }, 'done', 'POST /orders answered 303'],
    [{ status: 400 }, 'failed', 'POST /orders answered 400'],
    [{ status: 502 }, 'lost', 'POST /orders answered 502'],
    [{ status: 504 }, 'lost', 'POST /orders answered 504'],
    [{ error: 'ERR_CONNECTION_REFUSED' }, 'failed', 'POST /orders failed (ERR_CONNECTION_REFUSED)'],
    [{ error: 'ERR_CONNECTION_RESET' }, 'lost', 'POST /orders got no answer (ERR_CONNECTION_RESET)'],
    [{ error: 'CORS' }, 'lost', 'POST /orders got no answer (CORS)'],
  ])('that ends with %j is %s', (end, fate, words) => {
    const ended = request('POST', '/orders');
    Object.assign(ended.exchange, end);
    expect([fateOf(ended), lineOf(requestFacts([ended], PAGE)[0])]).toEqual([fate, words]);
  });
});

describe('a URL in a reply', () => {
  test.each([
    ['https://app.example.com/a?page=2', '/a?page=2'],
    ['https://app.example.com.other.test/a', 'https://app.example.com.other.test/a'],
    ['https://noor:pw@other.test/a', 'https://other.test/a'],
    ['https://app.example.com/a#access_token=abc&tab=1', '/a#access_token=…&tab=1'],
    ['about:blank', 'about:blank'],
  ])('%s reads %s', (url, shown) => {
    expect(showUrl(url, PAGE)).toBe(shown);
  });

  test('is short and holds no secret', () => {
    const names = fc.constantFrom('token', 'password', 'api_key', 'X-Amz-Signature', 'code');
    const isMasked = fc.property(
      fc.webPath(),
      names,
      fc.string({ maxLength: 400, size: 'max' }),
      (path, name, text) => {
        const shown = showUrl(`https://other.test${path}?${new URLSearchParams({ [name]: `hush${text}`, q: text })}`);
        expect(shown).not.toContain('hush');
        expect(shown.length).toBeLessThanOrEqual(201);
      },
    );
    fc.assert(isMasked, { seed: 1 });
  });
});
