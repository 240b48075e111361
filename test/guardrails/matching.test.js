import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Secrets } from '../../src/guardrails/secrets.ts';
import { isOnSite, parseSite } from '../../src/guardrails/sites.ts';
import { quote, shorten } from '../../src/text/text.ts';

const holds = (...property) => fc.assert(fc.property(...property), { seed: 5, numRuns: 200 });

describe('a site', () => {
  const label = fc.oneof(fc.stringMatching(/^[a-z]{2,8}$/), fc.constantFrom('bücher', 'пример', '例え', 'a-b'));
  const host = fc.tuple(label, fc.constantFrom('com', 'co.uk', 'test')).map((labels) => labels.join('.'));
  const port = fc.integer({ min: 1024, max: 65_000 });

  test('has its host and subdomains, however either is spelt', () =>
    holds(host, label, port, (site, sub, port) => {
      const ascii = new URL(`http://${site}`).host;
      for (const pattern of [site, site.toUpperCase(), `${site}.`, `*.${site}`, `.${site}`, ascii, ` ${site}/ `])
        for (const address of [site, site.toUpperCase(), `${site}.`, `${sub}.${site}:${port}`, `me:pw@${ascii}`])
          expect(isOnSite(`https://${address}/a?b`, [pattern]), `${address} on ${pattern}`).toBe(true);
    }));

  test('has none of the addresses that only look like it', () =>
    holds(host, label, (site, word) => {
      const other = 'other.invalid';
      for (const address of [
        `https://${word}${site}`,
        `https://${word}-${site}`,
        `https://${site}.${other}`,
        `https://${site}@${other}`,
        `https://${site}:443@${other}`,
        `https://${other}\\@${site}`,
        ...['/', '?', '#', '/.', '#@'].map((mark) => `https://${other}${mark}${site}`),
        `blob:https://${other}/${site}`,
        `data:text/html,${site}`,
        `file://${site}/`,
        `ftp://${site}/`,
      ])
        expect(isOnSite(address, [site]), address).toBe(false);
    }));

  test('keeps to a port or a scheme that it names', () =>
    holds(host, port, (site, port) => {
      const on = (pattern) =>
        [`http://${site}:${port}`, `http://${site}:${port + 1}`, `http://${site}`, `https://${site}`].map((address) =>
          Number(isOnSite(address, [pattern])),
        );
      expect([`${site}:${port}`, `${site}:0${port}`, `${site}:80`, `https://${site}`].map(on).map(String)).toEqual([
        '1,0,0,0',
        '1,0,0,0',
        '0,0,1,0',
        '0,0,0,1',
      ]);
    }));

  test.each([
    ['https://аpple.com', 'apple.com', false],
    ['http://2130706433', '127.0.0.1', true],
    ['http://[::1]:3000', '[::1]:3000', true],
    ['file:///a/b', 'file://', true],
    ['chrome-extension://abc/x.html', 'chrome-extension://abc', true],
    ['chrome-extension://abd/x.html', 'chrome-extension://abc', false],
  ])('%s on %s: %s', (address, pattern, expected) => expect(isOnSite(address, [pattern])).toBe(expected));

  test.each([
    '',
    '*',
    '.',
    '...',
    'a..b',
    'a.com/x',
    'a.com\\x',
    'a.com,b.com',
    'a.com;b.com',
    'me@a.com',
    'a.com:99999',
    'htps://a.com',
    'a.*.com',
    ':80',
  ])('%j, which would match nothing or everything, is none', (pattern) =>
    expect(() => parseSite(pattern)).toThrow('is not a site'),
  );
});

describe('a secret', () => {
  const middle = fc.string({ unit: fc.constantFrom(...'aZ09 "\'\\&<>%+/=*_|é密😀'), minLength: 8, maxLength: 30 });
  const value = middle.map((text) => `k${text}q`);
  const redactorOf = (value) => (text) => new Secrets({ s: { value, origins: [] } }).redact(text);

  test('is struck out in each usual encoding', () =>
    holds(value, (value) => {
      const redact = redactorOf(value);
      for (const form of [
        value,
        value.toUpperCase(),
        value.replace(/\s+/g, ' '),
        quote(quote(value).slice(1, -1)).slice(1, -1),
        encodeURIComponent(value),
        encodeURIComponent(encodeURIComponent(value)),
        new URL(`http://a/?${value}`).search.slice(1),
        String(new URLSearchParams({ '': value })).slice(1),
        value.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`),
        value.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
        value.replaceAll('"', '""'),
        value.replace(/[\\*_|]/g, '\\$&'),
        Buffer.from(value).toString('base64').replace(/=+$/, ''),
      ])
        expect(redact(`(${form})`), form).toBe('(‹secret s›)');
      for (const user of ['a:', 'ab:', 'abc:'])
        expect(redact(Buffer.from(user + value).toString('base64'))).toContain('‹secret s›');
    }));

  test('shows fewer than 8 characters, and less than half, wherever it is cut', () =>
    holds(fc.stringMatching(/^[b-z0-9!&]{8,60}$/), fc.nat(60), (value, max) => {
      const shown = redactorOf(value)(shorten(`: ${value} and more`, max + 3)).replace(/^: |‹secret s›.*|…$/g, '');
      expect(shown.length).toBeLessThan(Math.min(8, value.length / 2));
    }));

  test('cannot be spelt out by which guesses at its next character are struck out', () => {
    const redact = redactorOf('sk-live-7Hq2Zx9Lm4Tt');
    expect(redact('sk-live-7…')).toBe(redact('sk-live-8…'));
    expect(redact('sk-live-7H')).toBe('sk-live-7H');
  });

  test('may be as long as is allowed, or hold another, or a part of a stand-in', () => {
    const long = 'é!'.repeat(4096);
    const secrets = new Secrets({ a: { value: 'secret' }, b: { value: 'secret-two' }, c: { value: long } });
    expect(secrets.redact(secrets.redact(`secret secret-two ${long}`))).toBe('‹secret a› ‹secret b› ‹secret c›');
  });
});
