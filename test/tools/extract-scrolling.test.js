import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const json = async (...argv) => {
  const timeout = argv.includes('--timeout') ? [] : ['--timeout', '50s'];
  return JSON.parse((await browser.run('extract', ...argv, '--json', ...timeout)).text);
};
const upTo = (count, each = (at) => `N${at}`) => Array.from({ length: count }, (_, at) => each(at));
const titles = ({ rows }) => rows.map(({ title }) => title);
const card = (title, style = '') => `<li class=card style="height: 60px; ${style}"><h3>${title}</h3><p>about</p></li>`;
const STYLE = '<style>ul, h3, p { margin: 0 }</style>';

/** `trigger` calls `more`, which waits for `wait` and adds 20 cards, up to `count`. */
const openEndless = ({ trigger, wait = 'fetch("/lab/x?delay=100")', count = 80, box = '', after = '' }) =>
  browser.open(`${STYLE}<div style="height: ${box ? 1500 : 0}px"></div>
    <div id=box style="${box}"><ul id=list></ul><div id=end>.</div></div><footer style="height: 2000px">About us</footer>
    <script>
      const card = ${card};
      var shown = 0, busy = false;
      const add = () => { for (const end = shown + 20; shown < end; ) list.insertAdjacentHTML('beforeend', card('N' + shown++)); ${after} };
      async function more() {
        if (busy || shown >= ${count}) return;
        busy = true;
        if ((await ${wait})?.ok !== false) add();
        busy = false;
      }
      add(); ${trigger}
    </script>`);
const OBSERVER = 'new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && more()).observe(end)';

test.each([
  ['when its end shows', { trigger: OBSERVER }],
  [
    'at the bottom of the page',
    { trigger: 'onscroll = () => scrollY + innerHeight > document.body.scrollHeight - 50 && more()' },
  ],
  ['after a timer', { trigger: OBSERVER, wait: 'new Promise((go) => setTimeout(go, 400))' }],
  ['in a box below the fold', { trigger: OBSERVER, box: 'height: 300px; overflow: auto' }],
  [
    'and drops its first rows',
    { trigger: OBSERVER, after: 'while (list.children.length > 30) list.firstChild.remove()' },
  ],
])('reads an endless list that loads %s, and scrolls back', async (_, how) => {
  await openEndless(how);
  const reply = await json();
  expect(titles(reply)).toEqual(upTo(80));
  expect(reply).toMatchObject({ exit: 0, complete: true });
  expect(await browser.truth('scrollY + box.scrollTop')).toBe(0);
});

test('reads a list that loads earlier rows at its top', async () => {
  await browser.open(`${STYLE}<ul id=list style="height: 300px; overflow: auto"></ul><script>
    const card = ${card};
    var first = 60;
    function add() {
      for (const end = first - 20; first > end; ) list.insertAdjacentHTML('afterbegin', card('N' + --first));
      list.scrollTop = 20 * 60;
    }
    list.onscroll = () => list.scrollTop === 0 && first > 0 && fetch('/lab/x').then(add);
    add();</script>`);
  const reply = await json();
  expect([titles(reply), reply.complete]).toEqual([upTo(60), true]);
});

test('takes rows once that scrolling has pushed down the page', async () => {
  await browser.open(`${STYLE}<div id=banner></div><ul>${card('a') + card('b')}</ul><div style="height: 3000px"></div>
    <script>onscroll = () => (banner.style.height = '120px')</script>`);
  const reply = await json();
  expect([titles(reply), reply.complete]).toEqual([['a', 'b'], true]);
});

test('stops a list without an end at --max-pages, or when time runs out', async () => {
  await openEndless({ trigger: OBSERVER, count: 1e9 });
  const limited = await json('--max-pages', '3');
  expect(limited).toMatchObject({ exit: 0, complete: false, stopped: 'max-pages', pages: 3 });
  expect(titles(limited)).toEqual(upTo(60));

  await openEndless({ trigger: OBSERVER, wait: 'fetch("/lab/hang")' });
  const late = await json('--all', '--timeout', '5s');
  expect(late).toMatchObject({ exit: 1, complete: false, stopped: 'failed' });
  expect(titles(late)).toEqual(upTo(20));
});

test('does not take a failed request for the end of an endless list', async () => {
  await openEndless({ trigger: OBSERVER, wait: 'fetch(shown < 40 ? "/lab/x" : "/lab/x?status=500")' });
  const reply = await json('--all');
  expect(reply).toMatchObject({ exit: 1, complete: false, stopped: 'failed' });
  expect(reply.failure.evidence.join()).toContain('500');
  expect(titles(reply)).toEqual(upTo(40));
});

/** Draws the cards in view into six elements that it reuses in turn. `title` gives the text of the card at an index. */
const openVirtual = (names, { title = (at) => names[at], more = '' } = {}) =>
  browser.open(`${STYLE}<div id=box style="height: 240px; overflow: auto">
    <ul id=list style="position: relative; height: ${names.length * 60}px">${card('', 'position: absolute').repeat(6)}</ul></div>
    <script>
      var names = ${JSON.stringify(names)};
      function draw() {
        const first = Math.min(Math.floor(box.scrollTop / 60), names.length - 6);
        for (let at = first; at < first + 6; at++) {
          list.children[at % 6].style.top = at * 60 + 'px';
          list.children[at % 6].firstChild.textContent = (${title})(at);
        }
      }
      box.onscroll = draw; ${more}; draw();
    </script>`);

test('reads a virtual list from its top, with records that read alike', async () => {
  const names = upTo(50, (at) => (at > 10 && at < 30 ? 'Same' : `N${at % 3}`));
  await openVirtual(names, { more: 'box.scrollTop = 900' });
  const reply = await json();
  expect([titles(reply), reply.complete]).toEqual([names, true]);
  expect(await browser.truth('box.scrollTop')).toBe(900);
});

test('waits for the rows that a virtual list loads in place of its placeholders', async () => {
  const more = `var loaded = 20, timer;
    const load = () => fetch('/lab/x?delay=100').then(() => { loaded += 20; draw(); });
    box.addEventListener('scroll', () => {
      clearTimeout(timer);
      if (box.scrollTop / 60 + 6 > loaded) timer = setTimeout(load, 150);
    })`;
  await openVirtual(upTo(60), { title: `(at) => (at < loaded ? names[at] : 'Loading')`, more });
  const reply = await json();
  expect([titles(reply), reply.complete]).toEqual([upTo(60), true]);
});

test('reads each page of a virtual list that has a pager, and counts only its own rows', async () => {
  const more = `const next = document.body.appendChild(document.createElement('button'));
    const count = () => { for (const row of list.children) row.ariaSetSize = names.length; };
    next.textContent = 'Next';
    next.onclick = () => {
      names = names.slice(0, 16).map((name) => name + 'b');
      list.style.height = '960px';
      next.disabled = true;
      count();
      draw();
    };
    count()`;
  await openVirtual(upTo(20), { more });
  const reply = await json('--all');
  expect([titles(reply), reply.complete]).toEqual([[...upTo(20), ...upTo(16, (at) => `N${at}b`)], true]);
});

test.each(['ag-grid', 'tabulator', 'antd-table', 'tanstack'])('reads all rows and columns of %s', async (name) => {
  await browser.visit(`/widgets/${name}-virtual-rows`);
  await expect.poll(() => browser.truth('window.ready'), { timeout: 20_000 }).toBe(true);
  // `chrome.debugger` sorts an object's keys.
  const records = JSON.parse(await browser.truth('JSON.stringify(window.value)'));
  const reply = await json();
  expect(reply).toMatchObject({ complete: true, columns: Object.keys(records[0]) });
  expect(reply.rows).toEqual(records);
});
