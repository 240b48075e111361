import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const json = async (...argv) => JSON.parse((await browser.run('element', ...argv, '--json', '--timeout', '30s')).text);

test('counts and describes matches, hidden ones too, with refs that work', async () => {
  await browser.open(`<button hidden>Gone</button>
    <button id=b onclick="window.hit = true" style="position:absolute;left:10px;top:20px;width:80px;height:30px">Go</button>`);
  const { count, hidden, elements } = await json('button');
  expect([count, hidden]).toEqual([2, 1]);
  expect(elements).toMatchObject([
    { tag: 'button', text: 'Go', attributes: { id: 'b' }, visible: true, box: { x: 10, y: 20, width: 80, height: 30 } },
    { text: 'Gone', visible: false },
  ]);
  expect((await browser.run('element', '#b')).text).toContain('visible, 80×30 at 10,20');
  await browser.run('click', `@${elements[0].ref}`);
  expect(await browser.truth('window.hit')).toBe(true);
});

test('waits for a match, and says when none comes', async () => {
  await browser.open('<p>x</p>');
  await browser.truth('void setTimeout(() => document.body.innerHTML += "<hr>", 300)');
  expect((await json('hr')).count).toBe(1);
  expect((await browser.run('element', 'table', '--timeout', '2s')).text).toContain('nothing matches');
});

test('prints an attribute of every match, in order, frames included', async () => {
  const hrefs = Array.from({ length: 3000 }, (_, at) => `/page/${at}`);
  const links = hrefs.map((href, at) => `<a href="${href}" ${at % 2 ? 'hidden' : ''}>x</a>`).join('');
  await browser.open(`${links}<a>none</a><iframe srcdoc="<a href='two&#10;lines'>y</a>"></iframe>`);
  expect((await browser.run('element', 'a', '--attr', 'href', '--timeout', '30s')).text).toBe(
    `${hrefs.join('\n')}\n"two\\nlines"\n`,
  );
  expect((await json('a', '--attr', 'href', '--offset', '2999')).values).toEqual(['/page/2999', 'two\nlines']);
  expect(await json('a', '--attr', 'href', '--output', 'links.txt')).toMatchObject({ length: 3001 });
  expect((await json('a', '--attr', 'title')).exit).toBe(1);
});

test('shows no password', async () => {
  await browser.open('<input type=password value=hunter2>');
  expect((await json('input')).elements[0].attributes.value).toBe('********');
  expect((await json('input', '--attr', 'VALUE')).values).toEqual(['********']);
});
