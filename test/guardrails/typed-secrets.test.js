// Secrets that nobody stored. The session remembers them, so each test has values of its own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { PATIENT } from '../support/cli.js';
import { redirect, serve } from '../support/server.js';
import { useFlows } from '../workflows/flows.js';
import { answerTo } from '../writes/support.js';
import { everythingIn } from './support.js';

const flows = useFlows();
const { browser, must } = flows;

const boxes = (count) => Array.from({ length: count }, (_, at) => `<input id=b${at} name=d${at} maxlength=1>`).join('');
const sentTo = (path) => browser.writesTo(path).map(({ body }) => body);

/** The glyphs that a PDF draws. Its other bytes vary with the time, and with a scrollbar that fades. */
function glyphsIn(pdf) {
  const streams = [...pdf.matchAll(/FlateDecode[^>]*>> stream\n(.*?)\nendstream/gs)];
  return streams
    .flatMap(([, data]) => String(inflateSync(Buffer.from(data, 'latin1'))).match(/<\w+> Tj/g) ?? [])
    .join();
}

/** All that the commands say, as text and as JSON, and the files that the session has written. */
async function everythingShown(...more) {
  const replies = [];
  await must('network', '--har', 'log.har');
  for (const command of [['snapshot'], ['text'], ['html'], ['tab'], ['console'], ['network', '--show-body'], ...more])
    for (const format of [[], ['--json']]) replies.push((await must(...command, ...format)).text);
  return replies.join('\n') + everythingIn(browser.folder);
}

test('what is typed into a password, card or code field shows nowhere, whatever its request calls it', async () => {
  const FIELDS = [
    ['<input id=f0 name=a type=password>', 'Plüm & "Zq7xKw2m"', /Zq7xKw2m/],
    ['<label>Kennwort <input id=f1 name=b></label>', 'walnuts', /walnuts/],
    ['<input id=f2 name=c autocomplete="billing cc-number">', '4000 0566 5566 5556', /5566/],
    ['<input id=f3 name=d aria-label="Notes">', '5555555555554444', /55554444/],
    ['<p>Cryptogramme <input id=f4 name=e></p>', '9317', /\b9317\b/],
    ['<input id=f5 name=f placeholder="验证码">', '482913', /482913/],
    [`<div id=f6>${boxes(6)}</div>`, '770254', /770254|d2\W+0/],
  ];
  await browser.open(`<form>${FIELDS.map(([html]) => html).join('')}<input name=city value=Oslo></form>
    <button onclick="send(new FormData(document.forms[0]))">Go</button><script>
    function send(data) {
      const fields = Object.fromEntries(data);
      console.log(fields.a, fields.b, fields.c, fields.d, fields.e, fields.f);
      document.title = fields.a;
      for (const body of [data, new URLSearchParams(data), JSON.stringify(fields)])
        fetch('/lab/form?' + new URLSearchParams(data), { method: 'POST', body });
    }</script>`);
  const replies = [];
  for (const [at, [, value]] of FIELDS.entries()) replies.push((await must('fill', `#f${at}`, value, '--json')).text);
  replies.push((await must('click', 'button', '--yes')).text);

  const shown = replies.join() + (await everythingShown());
  for (const [, , trace] of FIELDS)
    expect(shown.match(new RegExp(`.{0,60}(${trace.source}).{0,20}`))?.[0]).toBe(undefined);
  expect(shown).toContain('city=Oslo');
  expect(sentTo('/lab/form')).toEqual(Array(3).fill(expect.stringContaining('482913')));
  expect(JSON.parse(readFileSync(join(browser.folder, 'log.har'), 'utf8')).log.entries.length).toBeGreaterThan(3);
  expect((await must('network', '--show-body', '--show-secrets')).text).toContain('b=walnuts');
});

test('a stored secret is in no HAR, whatever its field is called', async () => {
  const site = await serve(() => '<form method=post><input name=x type=password></form>');
  flows.write('secrets.json', { secrets: { shop: { value: 'Plum-47', origins: [site.origin] } } });
  await must('open', site.origin);
  await must('fill', 'input', '--secret', 'shop', '--submit');
  expect(await everythingShown()).not.toContain('Plum-47');
  expect(readFileSync(join(browser.folder, 'log.har'), 'utf8')).toContain('x=‹secret shop›');
  expect(site.writes()[0].body).toBe('x=Plum-47');
});

test('a dry run and a question show the payload without a short code, and a yes sends the code', async () => {
  const site = await serve(
    () => `<label>CVC <input id=c></label><button onclick="fetch('/api/cards/1', {
      method: 'DELETE', body: JSON.stringify({ x: c.value, street: c.value + ' Mill Lane' }) })">Go</button>`,
  );
  await must('open', site.origin);
  await must('fill', '#c', '852');
  const dry = await browser.run('click', 'button', '--dry-run', ...PATIENT);
  const asked = await browser.run('click', 'button', '--json', ...PATIENT);
  for (const { text } of [dry, asked]) {
    expect(text).toMatch(/••••••.*852 Mill Lane/);
    expect(text).not.toMatch(/"852\\?"/);
  }
  await must('confirm', JSON.parse(asked.text).ticket);
  expect(site.writes().map(({ body }) => JSON.parse(body).x)).toEqual(['852']);
});

test('a short code or a plain word is not struck from a page', async () => {
  await browser.open(`<input id=a type=password><input id=b autocomplete=cc-csc>
    <a href="/admin/614">The admin has 614 orders</a>`);
  await must('fill', '#a', 'admin');
  await must('fill', '#b', '614');
  expect((await must('text')).text).toMatch(/The admin has 614 orders.*\/admin\/614/);
});

test('a secret that is typed in pieces is known whole, and cannot be saved', async () => {
  await browser.open(`<p>${boxes(6)}</p><input id=p type=password><p id=out></p>`);
  for (const [at, digit] of [...'306158'].entries()) await must('fill', `#b${at}`, digit);
  await must('type', '#p', 'Vv9');
  for (const key of 'rT4') await must('press', key);
  await browser.truth(`out.textContent = 'Got 306 158 and ' + p.value`);
  expect((await must('text')).text).toMatch(/Got ‹code.*› and ‹password.*›/);
  expect((await flows.trySave()).text).toContain('step 2 typed a part of a secret');
});

test('a card, its code and a token become parameters, and are sent anew', async () => {
  const page = browser.site.page(`<label>Card number <input id=n></label><label>CVC <input id=c></label>`);
  await must('open', `${page}?author=ada&access_token=made-up-4f9c2b7d1e`);
  await must('fill', '#n', '4242424242424242', '--expect-value', '#n', '4242424242424242');
  await must('fill', '#c', '285');
  const saved = await flows.save({ card: '4242424242424242' });
  expect(saved.workflow.parameters).toEqual({
    card: { type: 'text' },
    token: { type: 'text' },
    card_code: { type: 'text' },
  });
  expect((await everythingShown()) + JSON.stringify(saved)).not.toMatch(/4f9c2b7d1e|42424242|"285"/);

  expect((await flows.run()).text).toContain('token');
  expect((await flows.run({ card: '‹card›', card_code: '1', token: 'x' })).text).toContain('stands for a secret');
  await flows.attempt({ card: '378282246310005', card_code: '7391', token: 'a/b' });
  expect(await browser.truth('[n.value, c.value, location.search]')).toEqual([
    '378282246310005',
    '7391',
    '?author=ada&access_token=a%2Fb',
  ]);
});

test('pictures of a page are the same whichever secrets it shows, and leave it as it was', async () => {
  async function picturesWith(stored, card, code, city = 'Oslo') {
    const site = await serve(
      () => `<style>* { font: 16px monospace; caret-color: transparent; scrollbar-width: none }</style>
        <input id=n aria-label=Notes><label>SMS code <input value=${code}></label><p>Key ${stored} <b>${city}</b></p>
        <p>${card.replace(/\d{4}/g, '<span>$&</span>')}</p><iframe srcdoc="<tt>${stored}</tt>"></iframe>`,
    );
    flows.write('secrets.json', { secrets: { shop: { value: stored, origins: [site.origin] } } });
    await must('open', `${site.origin}/?token=made-up-${card}`);
    await must('fill', '#n', card);
    const before = await browser.truth('document.body.outerHTML');
    const take = async (...argv) => readFileSync(JSON.parse((await must(...argv, '--json')).text).path, 'latin1');
    const png = await take('screenshot');
    const pdf = await take('pdf', '--header-footer', '--header-template', '<span class=title></span>');
    expect(pdf).not.toContain(card);
    expect(await browser.truth('document.body.outerHTML')).toBe(before);
    return [png, glyphsIn(pdf)];
  }
  const first = await picturesWith('heron-71', '4111111111111111', '1188');
  const sameAsFirst = (pictures) => pictures.map((picture, at) => picture === first[at]);
  expect(sameAsFirst(await picturesWith('otter-25', '5105105105105100', '5027'))).toEqual([true, true]);
  expect(sameAsFirst(await picturesWith('heron-71', '4111111111111111', '1188', 'Rome'))).toEqual([false, false]);
});

test('a token shows in no reply, however its address was reached', async () => {
  const token = (name) => `${name}Zq7x2Kw9m4Tb8Lp3`;
  const next = browser.site.page('<h1>Next</h1>');
  const tokenInPage = (name) => `'${name}Zq7x' + '2Kw9m4Tb8Lp3'`;
  await browser.open(`<button id=a onclick="fetch('/lab/a?api_key=' + ${tokenInPage('a')}, { method: 'POST' })">A</button>
    <button id=b onclick="history.pushState(0, '', '#access_token=' + ${tokenInPage('b')})">B</button>
    <button id=c onclick="window.open('${next}?sid=' + ${tokenInPage('c')})">C</button>
    <button id=d onclick="location = '${next}?author=ada&token=' + ${tokenInPage('d')}">D</button>`);
  const replies = [];
  const say = async (...command) => replies.push((await browser.run(...command, '--json')).text);
  for (const id of 'abd') await say('click', `#${id}`);
  await say('back');
  await say('click', '#c', '--expect-url', '/nowhere', '--timeout', '2s');
  await say('tab', 'open', `${next}?reset_token=${token('e')}`);
  await say('wait', '--url', 'reset_token');
  const shown = replies.join() + (await everythingShown());
  expect(shown.match(/.{0,120}Zq7x2Kw9m4Tb8Lp3/g)).toBe(null);
  expect(shown).toContain('author=ada');
});

test.each([
  ['Door', 'maple', { typed: 'maple', held: 'mapl' }],
  ['Door PIN', 'birch', { typed: '‹password›', held: 'something else' }],
])('a value that the server cuts short is unmet in a field called %s', async (field, value, shown) => {
  let held = 'oak';
  const site = await serve(({ method, path, body, response }) => {
    const form = `<form method=post><label>${field} <input name=x value=${held}></label><button>Save</button></form>`;
    if (method === 'GET') return path === '/done' ? '<p role=status>Saved</p>' : form;
    held = new URLSearchParams(body).get('x').slice(0, 4);
    return redirect(response, '/done');
  });
  await must('open', `${site.origin}/doors/4/edit`);
  await must('fill', 'input', value);
  const { verdict, facts } = await answerTo(browser, 'click', 'button', '--expect-text', 'Saved', ...PATIENT);
  expect(facts).toContainEqual({ kind: 'altered', field, ...shown });
  expect([verdict, held]).toEqual(['unmet', value.slice(0, 4)]);
});
