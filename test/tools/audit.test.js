import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { PATIENT } from '../support/cli.js';
import { serve } from '../support/server.js';

const browser = useBrowser();
const SOON = { timeout: 40_000 };
const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="300"><rect width="600" height="300"/></svg>';

const run = (...argv) => browser.run(...argv, ...PATIENT);
const audit = async (...argv) => JSON.parse((await run('audit', ...argv, '--json')).stdout);
const vitals = async () => (await audit('--only', 'vitals')).vitals;
const sound = (html) => `<html lang="en"><title>Shop</title><main><h1>Shop</h1>${html}</main>`;
const nameless = (id) => `<button id="${id}" style="padding:20px" onclick="fetch('/pressed?${id}')"></button>`;
const shadow = (mode) =>
  `<div id="${mode}Host"></div><script>${mode}Host.attachShadow({ mode: '${mode}' }).innerHTML = \`${nameless(mode)}\`</script>`;
const markupsOf = ({ accessibility }) =>
  accessibility.violations.flatMap(({ elements }) => elements.map((each) => each.markup));

test('passes a sound page, and fails one only for WCAG', async () => {
  const pages = {
    '/': sound('<p>Hello</p>'),
    '/advice': sound('<h4>Deep</h4>'),
    '/fault': sound('<img id="logo" src="/">'),
  };
  const { origin } = await serve(({ path }) => pages[path]);
  const replyAt = async (path) => {
    await browser.visit(origin + path);
    return run('audit', '--only', 'accessibility');
  };
  expect(await replyAt('/')).toMatchObject({
    exit: 0,
    text: expect.stringMatching(/^accessibility: no faults against WCAG found\s*$/),
  });
  expect(await replyAt('/advice')).toMatchObject({
    exit: 0,
    text: expect.stringContaining('heading-order (moderate, best practice)'),
  });
  expect(await replyAt('/fault')).toMatchObject({
    exit: 1,
    text: expect.stringMatching(/image-alt \(critical, WCAG 1\.1\.1\).*\n.*<img#logo>/),
  });
  expect((await run('audit', '--skip', 'image-alt')).exit).toBe(0);
  expect(await run('audit', '--rule', 'image-alts')).toMatchObject({
    exit: 2,
    text: expect.stringContaining('did you mean image-alt?'),
  });
});

test('gives refs that can be pressed, in frames and shadow roots too', async () => {
  const server = await serve(({ path, query }) =>
    path === '/'
      ? sound(`${nameless('top')}${shadow('open')}${shadow('closed')}
          <section id="part"><iframe title="Near" src="/frame?id=near"></iframe></section>
          <iframe title="Far" src="${server.otherOrigin}/frame?id=far"></iframe>`)
      : nameless(query.id),
  );
  await browser.visit(server.origin);
  const ids = ['top', 'open', 'closed', 'near', 'far'];
  let result;
  const found = async (...argv) => {
    result = await audit(...argv);
    return markupsOf(result);
  };
  // A frame that is slow to answer is left out.
  await expect.poll(found, SOON).toEqual(ids.map((id) => `button#${id}`));
  for (const { ref } of result.accessibility.violations[0].elements) await run('click', ref);
  const pressed = () => server.requests.flatMap(({ path, query }) => (path === '/pressed' ? Object.keys(query) : []));
  await expect.poll(pressed, SOON).toEqual(ids);
  await expect.poll(() => found('#part'), SOON).toEqual(['button#near']);
});

test('audits a frame that may run no script', async () => {
  await browser.open(`<iframe title="Mail" sandbox srcdoc="<input id=bare>"></iframe>`);
  await expect.poll(async () => markupsOf(await audit('--rule', 'label')), SOON).toEqual(['input#bare']);
});

test('an audit that runs out of time leaves the page free, and the next one works', async () => {
  await browser.open(
    `<p id="part"><input id="bare"></p>${'<p>Row <a href="#">link</a> <button></button></p>'.repeat(2000)}`,
  );
  const part = async () => markupsOf(await audit('#part', '--rule', 'label'));
  expect(await part()).toEqual(['input#bare']);
  expect((await browser.run('audit', '--only', 'accessibility', '--timeout', '2s')).exit).toBe(1);
  expect(await part()).toEqual(['input#bare']);
});

test('neither touches the page, nor breaks its CSP, nor fetches anything, nor shows a secret', async () => {
  const server = await serve(({ path, response }) => {
    if (path === '/style.css') return response.setHeader('Content-Type', 'text/css').end('p { color: #ccc }');
    response.setHeader(
      'Content-Security-Policy',
      `default-src 'none'; style-src ${server.otherOrigin}; report-uri /report`,
    );
    return sound(`<link rel="stylesheet" href="${server.otherOrigin}/style.css"><p id="pale">Pale</p>
      <input id="word" type="password" value="hunter2-hunter2">`);
  });
  await browser.visit(server.origin);
  await browser.truth(`window.seen = [];
    new MutationObserver((records) => seen.push(...records.map(({ type }) => type)))
      .observe(document, { subtree: true, childList: true, attributes: true });
    for (const type of ['securitypolicyviolation', 'message', 'focusin', 'scroll'])
      addEventListener(type, () => seen.push(type), true)`);
  const before = [...server.requests];
  const result = await audit();
  expect(markupsOf(result)).toEqual(expect.arrayContaining(['input#word', 'p#pale']));
  expect(JSON.stringify(result)).not.toContain('hunter2');
  expect([await browser.truth('[seen, typeof axe]'), server.requests]).toEqual([[[], 'undefined'], before]);
});

test('names the elements and requests behind the vitals', async () => {
  const server = await serve(async ({ path, response }) => {
    if (path === '/slow.css') return response.setHeader('Content-Type', 'text/css').end('body { margin: 0 }');
    if (path === '/hero.svg')
      return response.setHeader('Content-Type', 'image/svg+xml').end(`${PICTURE}<!--${'x'.repeat(9000)}-->`);
    await sleep(300);
    return `<link rel="stylesheet" href="/slow.css"><div id="advert"></div>
      <div id="content"><img id="hero" alt="Hero" src="/hero.svg?token=s3cr3t-s3cr3t-123"><button id="heavy">Go</button></div>
      <script>heavy.onclick = function grind() { for (const end = performance.now() + 600; performance.now() < end; ); }</script>`;
  });
  await browser.visit(server.origin);
  await expect.poll(async () => (await vitals()).lcp?.element?.markup, SOON).toBe('img#hero');
  const loaded = await vitals();
  expect(loaded.lcp.image.url).toBe('/hero.svg?token=…');
  expect(loaded.fcp.blockers.map(({ url }) => url)).toEqual(['/slow.css']);
  expect(loaded.ttfb.ms).toBeGreaterThan(290);
  expect(loaded.inp).toBeUndefined();

  await browser.truth('advert.style.height = "300px"');
  const pushed = { by: { x: 0, y: 300 }, element: expect.objectContaining({ markup: 'div#content' }) };
  await expect.poll(async () => (await vitals()).cls.shifts, SOON).toContainEqual(expect.objectContaining(pushed));

  await run('click', '#heavy');
  await expect.poll(async () => (await vitals()).inp?.slowest?.script?.name, SOON).toBe('grind');
  const { inp, ratings } = await vitals();
  expect([inp.slowest.element.markup, inp.slowest.handlersMs > 590, ratings.inp]).toEqual([
    'button#heavy',
    true,
    'poor',
  ]);
  expect((await run('audit', '--only', 'vitals')).text).toMatch(/INP .*, poor: click on button "Go" \[ref=e\d+\]/);
  expect(server.loads('/')).toBe(1);
});

test('traces a reload that is asked for, or what is done after `audit start`', async () => {
  const server = await serve(({ path, response }) => {
    response.setHeader('X-Auth-Token', 'header-s3cr3t-456');
    return path === '/'
      ? sound(`<button onclick="performance.mark('pressed'); fetch('/api?token=s3cr3t-s3cr3t-123')">Go</button>`)
      : {};
  });
  const traced = async (...argv) => {
    const text = readFileSync((await audit('--only', 'vitals', '--trace', '.', ...argv)).trace.path, 'utf8');
    expect(text).not.toContain('s3cr3t');
    return JSON.parse(text).traceEvents.map(({ name }) => name);
  };
  await browser.visit(server.origin);
  expect(await run('audit', '--trace', 'none.json')).toMatchObject({
    exit: 2,
    text: expect.stringContaining('--reload'),
  });
  await run('audit', 'start');
  await run('click', 'text=Go');
  expect(await traced()).toEqual(expect.arrayContaining(['pressed', 'ResourceSendRequest', 'TracingStartedInBrowser']));
  expect(server.loads('/')).toBe(1);
  expect(await traced('--reload')).toEqual(expect.arrayContaining(['navigationStart', 'ResourceReceiveResponse']));
  expect(server.loads('/')).toBe(2);
});

test('does not send a form again to reload its answer', async () => {
  const server = await serve(() => sound('<form method="post"><button>Save</button></form>'));
  await browser.visit(server.origin);
  await run('click', 'text=Save');
  const reply = await run('audit', '--reload', '--trace', 'form.json');
  expect([reply.verdict, server.writes().length]).toEqual(['blocked', 1]);
  expect((await run('audit', 'start')).text).toMatch(/^recording/);
  expect((await audit('--only', 'vitals', '--trace', 'form.json')).exit).toBe(0);
});
