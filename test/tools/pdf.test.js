import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const TALL = '<body style="margin:0"><div style="height:25in;background:red"></div>';

async function print(...flags) {
  const { path, bytes } = JSON.parse((await browser.run('pdf', ...flags, '--json')).text);
  const file = readFileSync(path, 'latin1');
  expect(file).toMatch(/^%PDF.*%%EOF\s*$/s);
  expect(file).toHaveLength(bytes);
  const inches = /MediaBox \[0 0 ([\d.]+) ([\d.]+)/
    .exec(file)
    .slice(1)
    .map((points) => (points / 72).toFixed(1));
  return {
    path,
    bytes,
    paper: inches.join('x'),
    pages: file.match(/\/Type \/Page\b/g).length,
    hasText: file.includes('/Font'),
  };
}

test.each([
  [[], { paper: '8.5x11.0', pages: 3, hasText: false }],
  [['--paper', 'a4', '--landscape'], { paper: '11.7x8.3' }],
  [['--margin', '3'], { pages: 5 }],
  [['--margin', '76mm'], { pages: 5 }],
  [['--scale', '0.3'], { pages: 1 }],
  [['--page-ranges', '1,3-'], { pages: 2 }],
  [['--header-footer'], { hasText: true }],
  [['--header-template', '<span class=pageNumber></span>'], { hasText: true }],
  [['--footer-template', 'Draft'], { hasText: true }],
  [['--output', 'out/report.pdf'], { path: expect.stringMatching(/out.report\.pdf$/) }],
])('prints with %j', async (flags, expected) => {
  await browser.open(TALL);
  expect(await print(...flags)).toMatchObject(expected);
});

test('leaves out backgrounds, and puts a large file together', async () => {
  await browser.open(`<canvas id=c width=500 height=500 hidden></canvas><div id=d style="height:500px"></div><script>
    const noise = new ImageData(500, 500);
    noise.data.set(noise.data.map(() => Math.random() * 256));
    c.getContext('2d').putImageData(noise, 0, 0);
    d.style.background = 'url(' + c.toDataURL() + ')';</script>`);
  expect((await print()).bytes).toBeGreaterThan(600_000);
  expect((await print('--no-background')).bytes).toBeLessThan(20_000);
});

test.each([
  ['--margin', 'wide', 2],
  ['--margin', '20', 2],
  ['--paper', 'a0', 2],
  ['--scale', '5', 2],
  ['--page-ranges', '3-1', 2],
  ['--page-ranges', '9', 1],
])('refuses %s %s', async (flag, value, exit) => {
  await browser.open(TALL);
  expect(await browser.run('pdf', flag, value)).toMatchObject({
    exit,
    text: expect.stringContaining(flag.slice(2, 6)),
  });
});
