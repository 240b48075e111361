import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { PATIENT } from '../support/cli.js';
import { elsewhere, everythingIn, store, useGuardedBrowser } from './support.js';

const browser = useGuardedBrowser();
const run = (...argv) => browser.run(...argv, ...PATIENT);

/** Its start and its end, which no encoding changes, tell whether any of it shows. */
const VALUE = `Zq7xKw2m "a&b*c'_é<\\ Vv9rT`;
const TRACE = /Zq7xKw2m|Vv9rT/i;

const keep = (value, more = {}) =>
  store(browser.home, 'secrets', { secrets: { shop: { value, origins: [browser.site.origin], ...more } } });
const fill = (on = '#p') => run('fill', on, '--secret', 'shop');
const PASSWORD = '<input id="p" type="password" aria-label="Password">';

beforeEach(() => keep(VALUE));

describe('a secret', () => {
  test('signs in by its name', async () => {
    keep('practice');
    await browser.visit('/sign-in');
    await run('fill', 'label=Email', 'demo@example.test');
    const { data } = await browser.act({
      do: 'fill',
      on: '#password',
      secret: 'shop',
      submit: true,
      expect: { url: '/account' },
    });
    expect(data.verdict).toBe('verified');
    expect(browser.writesTo('/sign-in').map(({ body }) => body)).toEqual([
      expect.stringContaining('password=practice'),
    ]);
  });

  test('goes into no other origin, and no frame of one', async () => {
    const other = elsewhere(
      browser.site.page(`${PASSWORD}<script>p.oninput = () => fetch('/lab/typed', { method: 'POST' })</script>`),
    );
    await browser.visit(other);
    const top = await fill();
    await browser.open(`<iframe src="${other}"></iframe>`);
    for (const reply of [top, await fill('iframe >> #p')])
      expect(reply).toMatchObject({
        verdict: 'blocked',
        text: expect.stringContaining(`is on ${browser.site.otherOrigin}`),
      });
    expect(browser.writesTo('/lab/typed')).toEqual([]);
  });

  test('goes into a frame of its origin in another site', async () => {
    await browser.visit(elsewhere(browser.site.page(`<iframe src="${browser.site.page(PASSWORD)}"></iframe>`)));
    expect((await fill('iframe >> #p')).verdict).toBe('verified');
  });

  test('goes into a plain field only if it was stored for any, and never into a text area', async () => {
    await browser.open('<input id="p"><textarea id="t"></textarea>');
    expect([(await fill()).verdict, await browser.truth('p.value')]).toEqual(['blocked', '']);
    keep(VALUE, { anyField: true });
    expect([(await fill()).verdict, (await fill('#t')).verdict]).toEqual(['verified', 'blocked']);
    expect(await browser.truth('[p.value, t.value]')).toEqual([VALUE, '']);
  });

  test.each([
    [{ do: 'fill', on: '#p', secret: 'shoq' }, 'The secrets are shop'],
    [{ do: 'fill', on: '#p', secret: 'shop', value: 'x' }, 'not both'],
    [{ do: 'type', on: '#p', secret: 'shop' }, 'takes no "secret"'],
    [{ do: 'open', secret: 'shop' }, 'takes no "secret"'],
  ])('%j is wrong usage', async (action, why) => {
    const { exit, lines } = await browser.act(action);
    expect([exit, lines.join()]).toEqual([2, expect.stringContaining(why)]);
  });

  test.each([
    ['changes its type', "p.type = 'text'"],
    ['restyles it', "p.type = 'text'; p.style = ''"],
    ['swaps it', "p.replaceWith(Object.assign(document.createElement('input'), { id: 'p', defaultValue: p.value }))"],
  ])('stays dots when a "show password" button %s', async (_, script) => {
    await browser.open(`${PASSWORD}<button onclick="${script}">Show</button>`);
    await fill();
    expect((await run('click', 'button')).text + (await run('snapshot')).text).not.toMatch(/value=/);
    expect(await browser.truth('[p.value, getComputedStyle(p).webkitTextSecurity]')).toEqual([VALUE, 'disc']);
  });

  test('cannot be copied, altered, or spelt out by a selector', async () => {
    await browser.open(`${PASSWORD}<input id="q"><script>p.oninput = () => p.setAttribute('value', p.value)</script>`);
    await fill();
    await browser.truth("p.type = 'text'; p.select()");
    for (const command of [
      ['press', 'Control+c'],
      ['press', 'Control+x'],
      ['press', 'Backspace'],
      ['type', '#p', 'x'],
    ])
      expect((await run(...command)).verdict).toBe('blocked');
    await run('press', 'Control+v', '--on', '#q');
    expect(await browser.truth('[p.value, q.value, p.matches("[value^=Z]")]')).toEqual([VALUE, '', false]);
    await run('fill', '#p', 'new');
    await run('type', '#p', 'er');
    expect(await browser.truth('p.value')).toBe('newer');
  });
});

describe('a page that shows the secret back', () => {
  const SHOWS = `${PASSWORD}<button onclick="show(p.value)">Go</button><main id="out"></main><script>
    function show(value) {
      document.title = localStorage.a = value;
      document.cookie = 'a=' + encodeURIComponent(value);
      out.innerHTML = '<p id="echo"></p><a>link</a><table><tr><th></th><th>n</th><tr><td></td><td>1</td><tr><td>b</td><td>2</td></table>';
      for (const each of out.querySelectorAll('p, th:first-child, tr:nth-child(2) td:first-child')) each.textContent = each.title = value;
      out.querySelector('a').href = '/?q=' + value;
      history.replaceState(0, '', '?q=' + encodeURIComponent(value));
      console.log(value, { value });
      fetch('/lab/echo?' + new URLSearchParams({ body: value }), { method: 'POST', body: JSON.stringify({ q: value }) });
      alert(value);
      throw new Error(value);
    }
  </script>`;

  test('has it struck from every reply, stream and log', async () => {
    await browser.open(SHOWS);
    await fill();
    for (const command of [
      ['click', 'button', '--expect-value', '#echo', 'x', '--timeout', '4s'],
      ['snapshot'],
      ['find', 'Kw2'],
      ['text'],
      ['html'],
      ['element', '#echo'],
      ['extract'],
      ['extract', '--format', 'csv'],
      ['eval', '({ [p.value]: [p.value, btoa(unescape(encodeURIComponent(p.value)))] })'],
      ['eval', 'throw p.value'],
      ['network', '--show-body', '--show-secrets', '--filter', 'echo'],
      ['console'],
      ['cookie'],
      ['dom-storage'],
      ['tab'],
    ])
      for (const format of [[], ['--json']]) {
        const { text } = await browser.run(...command, ...format, ...(command.includes('--timeout') ? [] : PATIENT));
        expect(text, String(command)).toContain('‹secret shop›');
        expect(text, String(command)).not.toMatch(TRACE);
      }
    expect(everythingIn(browser.folder)).not.toMatch(TRACE);
  });

  test('has it struck from the files that a model saves', async () => {
    await browser.open(SHOWS);
    await fill();
    await run('click', 'button');
    for (const [tool, input] of [
      ['page_network', { har: 'saved', showSecrets: true }],
      ['page_text', { output: 'saved' }],
      ['page_html', { output: 'saved' }],
      ['page_extract', { output: 'saved' }],
      ['browser_state', { do: 'save', file: 'saved' }],
    ]) {
      expect((await browser.call(tool, input, { yes: true })).exit, tool).toBe(0);
      const saved = readFileSync(join(browser.folder, 'saved'), 'utf8');
      expect(saved, tool).toContain('‹secret shop›');
      expect(saved, tool).not.toMatch(TRACE);
    }
  });

  test('has it struck where a cut or an offset falls inside it', async () => {
    await browser.open('<main></main>');
    await browser.truth(`for (let pad = 0; pad < 320; pad += 5) {
      const text = '-'.repeat(pad) + ${JSON.stringify(VALUE)};
      const main = document.querySelector('main');
      main.append(Object.assign(document.createElement('button'), { textContent: text }));
      main.append(Object.assign(document.createElement('input'), { value: text }));
      localStorage[pad] = text;
    }`);
    for (const command of [
      ['snapshot', '--all'],
      ['dom-storage'],
      ['text', '--offset', '12'],
      ['html', '--filter', 'button', '--offset', '30'],
      ['eval', `'-'.repeat(19985) + localStorage[0]`],
    ])
      for (const format of [[], ['--json']]) {
        const { exit, text } = await run(...command, ...format);
        expect([exit, text.match(/.{0,30}(Zq7xKw2m|Vv9rT).{0,30}/)?.[0]], String(command)).toEqual([0, undefined]);
      }
  });
});

describe("a secret that spells a part of Surefoot's own reply", () => {
  test.each(['verified', 'verdict', 'fill', 'field'])('%s leaves the verdict whole', async (value) => {
    keep(value);
    await browser.open(PASSWORD);
    const { data, lines } = await browser.act({ do: 'fill', on: '#p', secret: 'shop' });
    expect(data).toMatchObject({ verdict: 'verified', action: 'fill', effect: 'field' });
    expect(lines[0]).toMatch(/^verified: /);
  });

  test('leaves a ticket and a ref whole', async () => {
    browser.configure({ approval: 'human' });
    await browser.open('<button>Delete</button>');
    const { ticket } = (await browser.act({ do: 'click', on: 'button' })).data;
    keep(ticket.slice(2, 7));
    const { data, lines } = await browser.call('ticket_confirm', { ticket });
    expect([data.ticket, lines.at(-1)]).toEqual([ticket, expect.stringContaining(`confirm ${ticket}`)]);
    keep('ref=e');
    expect((await run('snapshot')).text).toMatch(/\[ref=e\d+\]/);
  });
});
