// Files that a page would show in a tab, and the less usual ways in which it asks for one.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { serve } from '../support/server.js';

const browser = useBrowser();
const inExtension = inject('host') === 'extension';

const PDF = `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>endobj
4 0 obj<</Length 43>>stream
BT /F1 18 Tf 20 100 Td (Forty ferns) Tj ET
endstream endobj
5 0 obj<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>endobj
trailer<</Root 1 0 R>>
%%EOF`;
const FILE = `/lab/invoice.pdf?type=application/pdf&body=${encodeURIComponent(PDF)}`;

describe('download saves a file that Chrome would show, and stays on the page', () => {
  test.for([
    ['a link', `<a id=it href="${FILE}">Invoice</a>`, 1],
    ['a link to a new tab', `<a id=it target=_blank href="${FILE}">Invoice</a>`, 1],
    ['a form', `<form method=post action="${FILE}"><button id=it>Invoice</button></form>`, 1],
    [
      'a blob in a new tab',
      `<button id=it>Invoice</button><script>
      it.onclick = () => open(URL.createObjectURL(new Blob([${JSON.stringify(PDF)}], { type: 'application/pdf' })))</script>`,
      0,
    ],
  ])('from %s', async ([, html, requests]) => {
    await browser.open(`<h1>Invoices</h1>${html}`);
    const reply = await browser.run('download', '#it', '--output', 'got.pdf', '--timeout', '30s');
    expect(reply.text).toContain(`(${PDF.length} bytes)`);
    if (!inExtension) expect(readFileSync(join(browser.folder, 'got.pdf'), 'utf8')).toBe(PDF);
    expect(browser.requestsTo('/lab/invoice.pdf')).toHaveLength(requests);
    expect((await browser.run('snapshot')).text).toContain('heading "Invoices"');
  });
});

test('a download that outlasts its command is named when it has ended', async () => {
  let finish;
  const { origin } = await serve(({ request, response }) => {
    if (request.url !== '/file')
      return response.writeHead(200, { 'content-type': 'text/html' }).end('<a href=/file>File</a>');
    response
      .writeHead(200, { 'content-disposition': 'attachment; filename=slow.bin', 'content-type': 'application/zip' })
      .write('a'.repeat(5000));
    finish = () => response.end('b');
  });
  await browser.visit(origin);
  expect((await browser.run('download', 'a', '--timeout', '3s')).text).toContain('still downloading');
  finish();
  await expect
    .poll(async () => (await browser.run('snapshot')).text, { timeout: 20_000 })
    .toMatch(/downloaded .*slow.*5001 bytes/);
});

test('text reads a PDF that a tab shows', async () => {
  expect((await browser.visit(FILE)).text).toContain('This is a PDF');
  expect((await browser.run('text', '--timeout', '30s')).stdout).toBe('Forty ferns\n');
});

describe('upload', () => {
  function makeAlbum(...more) {
    mkdirSync(join(browser.folder, 'album/more'), { recursive: true });
    for (const name of ['a.txt', 'more/b.txt', ...more]) writeFileSync(join(browser.folder, 'album', name), name);
    return join(browser.folder, 'album');
  }
  const pathsHeld = () => browser.truth('[...it.files].map((file) => file.webkitRelativePath).sort()');

  test('answers showOpenFilePicker, and leaves it as it was', async () => {
    await browser.open(
      `<button onclick="showOpenFilePicker().then(([handle]) => handle.getFile()).then(async (file) => out.append(file.name, await file.text()))">Pick</button><p id=out>`,
    );
    expect((await browser.run('upload', 'button', join(makeAlbum(), 'a.txt'))).verdict).toBe('verified');
    expect(await browser.truth('[out.textContent, String(showOpenFilePicker)]')).toEqual([
      'a.txta.txt',
      expect.stringContaining('native code'),
    ]);
  });

  test('gives a folder to an input for one, and to no other', async () => {
    await browser.open('<input id=it type=file webkitdirectory><input id=plain type=file>');
    expect((await browser.run('upload', '#plain', makeAlbum())).text).toContain('takes files, not a folder');
    expect((await browser.run('upload', '#it', makeAlbum())).verdict).toBe('verified');
    expect(await pathsHeld()).toEqual(['album/a.txt', 'album/more/b.txt']);
  });

  test("refuses a model's folder that holds a hidden file", async () => {
    await browser.open('<input id=it type=file webkitdirectory>');
    const { lines } = await browser.call('page_act', {
      actions: [{ do: 'upload', on: '#it', value: makeAlbum('.env') }],
    });
    expect([lines[0], await pathsHeld()]).toEqual([expect.stringContaining('is hidden'), []]);
  });
});
