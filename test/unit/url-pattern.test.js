import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UrlPattern } from '../../src/driver/network/url-pattern.ts';

test.each([
  ['/api/users', 'https://a.test/api/users/4?x=1', true],
  ['*.png', 'https://a.test/logo.png?v=2', true],
  ['*.js', 'https://a.test/data.json', false],
  ['/api/*/orders', 'https://a.test/api/v1/orders', true],
  ['/api/*/orders', 'https://a.test/api/v1/orders/4', false],
  ['/search?q=*', 'https://a.test/search?q=ada', true],
  ['/v?/', 'https://a.test/v2/', true],
  ['a.test', 'https://a-test/', false],
  [`${'*a'.repeat(200)}b`, `https://a.test/${'a'.repeat(2000)}`, false],
])('pattern %#', (pattern, url, matches) => {
  expect(new UrlPattern(pattern).matches(url)).toBe(matches);
});

test('Chrome is asked to pause every request that a pattern matches', () => {
  const text = (marks) => fc.string({ unit: fc.constantFrom(...marks), minLength: 1, maxLength: 6 });
  const isCovered = fc.property(text('ab/*?\\'), text('ab/?\\'), (source, url) => {
    const pattern = new UrlPattern(source);
    return !pattern.matches(url) || url.includes(pattern.coarse.slice(1, -1));
  });
  fc.assert(isCovered, { seed: 1, numRuns: 500 });
});
