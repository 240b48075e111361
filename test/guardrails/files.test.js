import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Folders } from '../../src/hosts/node/folders.ts';
import { PATIENT } from '../support/cli.js';
import { useGuardedBrowser } from './support.js';

const browser = useGuardedBrowser();
const outside = mkdtempSync(join(tmpdir(), 'surefoot-outside-'));
const CONTENT = '"Hush"';
const PAGE = '<input type="file" id="f"><a href="/lab/file?attachment=a.txt">Get</a><p>Text';
const inside = (path) => join(browser.folder, path);

beforeAll(() => {
  mkdirSync(inside('.hidden'));
  for (const path of [
    join(outside, 'a.js'),
    join(browser.home, 'a.js'),
    ...['own.js', '.env.js', '.hidden/a.js'].map(inside),
  ])
    writeFileSync(path, CONTENT);
  symlinkSync(outside, inside('door'));
  symlinkSync(join(outside, 'a.js'), inside('link.js'));
  symlinkSync(inside('.env.js'), inside('shown.js'));
  symlinkSync(join(outside, 'new.js'), inside('dangling.js'));
});
afterAll(() => rmSync(outside, { recursive: true }));

const barredPaths = () => [
  join(outside, 'a.js'),
  relative(browser.folder, join(outside, 'a.js')),
  join(browser.home, 'a.js'),
  ...['door/a.js', 'link.js', 'shown.js', 'dangling.js', '.env.js', '.hidden/a.js', 'door/new/a.js'],
];

const act = (action) => ['page_act', { actions: [action] }];
const READS = {
  upload: (path) => act({ do: 'upload', on: '#f', value: path }),
  'eval, by its file': (file) => ['page_eval', { file }],
  'eval, by its script': (path) => ['page_eval', { script: path.includes('/') ? path : `./${path}` }],
  'a mock': (file) => ['page_intercept', { do: 'mock', url: '/lab/mocked', file }],
};
const OTHERS = {
  download: (path) => act({ do: 'download', on: 'a', value: path }),
  ...Object.fromEntries(
    ['text', 'html', 'screenshot', 'pdf', 'extract'].map((name) => [name, (output) => [`page_${name}`, { output }]]),
  ),
  'a HAR': (har) => ['page_network', { har }],
  'state save': (file) => ['browser_state', { do: 'save', file }],
  'state load': (file) => ['browser_state', { do: 'load', file }],
  'extension load': (dir) => ['browser_extensions', { do: 'load', dir }],
  'skill install': (dir) => ['skill_install', { dir }],
};

describe('a model', () => {
  test.each(Object.entries({ ...READS, ...OTHERS }))('keeps to the allowed folder with %s', async (_, callOf) => {
    await browser.open(PAGE);
    for (const path of barredPaths()) {
      const { exit, lines } = await browser.call(...callOf(path), { yes: true });
      expect([exit, lines[0]], path).toEqual([1, expect.stringContaining('not in an allowed folder')]);
    }
    expect([readdirSync(outside), await browser.truth('f.files.length')]).toEqual([['a.js'], 0]);
    for (const path of [join(outside, 'a.js'), inside('.env.js')]) expect(readFileSync(path, 'utf8')).toBe(CONTENT);
  });

  test('reads and writes inside it', async () => {
    await browser.open(PAGE);
    for (const callOf of Object.values(READS)) expect((await browser.call(...callOf('own.js'))).exit).toBe(0);
    expect((await browser.call(...OTHERS.download('new/got.txt'))).exit).toBe(0);
    expect([await browser.truth('f.files[0].name'), readFileSync(inside('new/got.txt'), 'utf8')]).toEqual([
      'own.js',
      '{}',
    ]);
  });

  test("gets the folders that are named in the current one's place, and never Surefoot's home", async () => {
    const reads = async (how) => {
      const paths = [join(outside, 'a.js'), 'own.js', join(browser.home, 'a.js')];
      return (await Promise.all(paths.map((file) => browser.call('page_eval', { file }, how)))).map(({ exit }) => exit);
    };
    expect(await reads({ restrictions: { allowedFolders: [outside] } })).toEqual([0, 1, 1]);
    browser.configure({ allowedFolders: [tmpdir(), browser.home] });
    expect(await reads()).toEqual([0, 0, 1]);
    browser.configure({ allowedFolders: [] });
    expect(await reads()).toEqual([1, 1, 1]);
  });

  test("gets no folder by default in the user's home", () => {
    const folders = new Folders({ home: browser.home, cwd: homedir(), configured: undefined, given: [] });
    expect(folders.allowsUrl(pathToFileURL(join(homedir(), 'notes.txt')).href)).toBe(false);
  });

  test('opens no file: address outside it, by a link or a frame either', async () => {
    const barred = pathToFileURL(join(outside, 'a.js')).href;
    const odd = ['%zz', 'door%2fa.js', '%00'].map((name) => `${pathToFileURL(browser.folder)}/../${name}`);
    for (const value of [barred, ...odd, ...['link.js', '.env.js'].map((path) => pathToFileURL(inside(path)).href)])
      expect((await browser.act({ do: 'open', value })).data.verdict, value).toBe('blocked');

    writeFileSync(inside('page.html'), `<a href="${barred}">Go</a><iframe src="${barred}"></iframe>`);
    const value = pathToFileURL(inside('page.html')).href;
    const replies = [await browser.act({ do: 'open', value }), await browser.act({ do: 'click', on: 'a' })];
    expect(replies.map(({ exit }) => exit)).toEqual([0, 1]);
    expect((await browser.visit(value)).text).toContain('Hush');
    replies.push(await browser.call('page_read', {}));
    expect(JSON.stringify(replies)).not.toContain('Hush');
  });
});

test('the paths that the user types are free', async () => {
  browser.configure({ allowedFolders: [] });
  await browser.open(PAGE);
  expect((await browser.run('upload', '#f', '.env.js', ...PATIENT)).verdict).toBe('verified');
  await browser.run('text', '--output', '.hidden/text.md', ...PATIENT);
  expect(readFileSync(inside('.hidden/text.md'), 'utf8')).toContain('Text');
  expect((await browser.visit(pathToFileURL(join(outside, 'a.js')).href)).text).toContain('Hush');
});
