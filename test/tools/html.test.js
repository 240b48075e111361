import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const json = async (...argv) => JSON.parse((await browser.run('html', ...argv, '--json', '--timeout', '30s')).text);

test('gives the markup as it is now, with shadow roots', async () => {
  const shadow = '<x-y id="x"><template shadowrootmode="closed"><b>in</b></template></x-y>';
  await browser.open(`<!doctype html><p id=p>old</p><br>${shadow}<script>p.textContent = 'new'</script>`);
  expect((await json()).html).toMatch(/^<!DOCTYPE html>\n<html>.*<p id="p">new<\/p>.*<\/html>$/s);
  expect((await json('#x')).html).toBe(shadow);
  expect((await json('br')).html).toBe('<br>');
});

test('masks passwords, wherever a value holds them', async () => {
  await browser.open(`<div><input type=password oninput="this.setAttribute('value', value); parentNode.dataset.value = value">
    <input type=password value=preset hidden><input value=Ada></div>`);
  await browser.run('fill', 'input[oninput]', 'hun"ter<2&');
  expect(await browser.truth('document.body.innerHTML')).toContain('hun&quot;ter');
  const { html } = await json('div');
  expect(html).not.toMatch(/hun|preset/);
  expect(html).toContain('value="Ada"');
});

test('filters like grep', async () => {
  await browser.open(`<pre>${'abcdefghijklmnop'.split('').join('\n')}</pre>`);
  expect((await json('pre', '--filter', '^[cdk]$', '--lines', '1')).html).toBe(
    '2-b\n3:c\n4:d\n5-e\n--\n10-j\n11:k\n12-l',
  );
  expect((await json('pre', '--filter', '(?i)^H')).html.split('\n')).toHaveLength(11);
  expect((await json('--filter', 'absent')).exit).toBe(1);
  expect((await json('--filter', '(')).exit).toBe(2);
});

test('filters a minified page, with any pattern, and cuts or saves it', async () => {
  const items = Array.from({ length: 4000 }, (_, at) => `<li>item ${at}</li>`).join('');
  await browser.open(`<ul>${items}</ul><p>${'a'.repeat(100)}!</p>`);
  const { html } = await json('ul', '--filter', '3500</li><li', '--lines', '1');
  expect(html).toBe('1-<li>item 3499</li>\n1:<li>item 3500</li>\n1:<li>item 3501</li>\n1-<li>item 3502</li>');
  expect((await json('--filter', '(a+)+b')).error.message).toContain('no line matches');

  const { path } = await json('ul', '--output', 'list.html');
  expect(readFileSync(path, 'utf8')).toBe(`<ul>${items}</ul>\n`);
  const { nextOffset } = await json('ul');
  expect(`<ul>${items}`.slice(nextOffset)).toContain((await json('ul', '--offset', String(nextOffset))).html);
});
