import { execFileSync } from 'node:child_process';
import { chmodSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useWorkspace } from './support.js';

const workspace = useWorkspace();
const call = (...args) => workspace.call(...args);
const must = (...args) => workspace.must(...args);

test('a long file is read in parts, and each cut is stated', async () => {
  workspace.lay({
    'long.txt': Array.from({ length: 9000 }, (_, n) => `line ${n + 1}\n`).join(''),
    'wide.txt': 'x'.repeat(90_000),
  });
  const { data, lines } = await must('read', { path: 'long.txt' });
  expect(lines).toEqual([`cut after line ${data.endLine} of 9000; coding_readLines gives the rest`]);
  expect(data.content.endsWith(`line ${data.endLine}\n`)).toBe(true);
  expect((await must('readLines', { path: 'long.txt', startLine: 8999, endLine: 9500 })).body).toBe(
    'line 8999\nline 9000\n',
  );
  expect((await must('read', { path: 'wide.txt' })).lines).toEqual(['line 1 is cut at 24000 of its 90000 characters']);
});

test('binary is told by content, not by name', async () => {
  workspace.lay({
    'a.txt': Buffer.from([0x89, 0x50, 0, 0, 1]),
    'a.png': 'plain\r\nwords\r\n',
    wide: Buffer.from('\ufeffhé\n', 'utf16le'),
  });
  expect((await must('stat', { path: 'a.txt' })).data).toMatchObject({ kind: 'file', binary: true, bytes: 5 });
  expect((await must('stat', { path: 'a.png' })).data).toMatchObject({ binary: false, lines: 2, lineEnd: '\r\n' });
  expect((await must('read', { path: 'wide' })).body).toBe('hé\n');
});

const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16 LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16 BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'Windows-1252': (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1'),
};
const EDITS = [
  ['replace', { oldStr: 'café\ntwo', newStr: '$& €\n2' }, 'one $& €\n2\nthree\n'],
  ['replaceRegex', { regex: '^t(\\w+)$\\n', replacement: '$1$$\n', count: 2 }, 'one café\nwo$\nhree$\n'],
  ['editLines', { startLine: 2, endLine: 2, content: 'a\nb' }, 'one café\na\nb\nthree\n'],
  ['editLines', { startLine: 2, endLine: 3, content: '' }, 'one café\n'],
  ['insertAfter', { anchor: 'one', content: 'new' }, 'one café\nnew\ntwo\nthree\n'],
  ['insertAfter', { anchor: 'two\n', content: 'new\n' }, 'one café\ntwo\nnew\nthree\n'],
  ['append', { content: 'four\n' }, 'one café\ntwo\nthree\nfour\n'],
];

test.each(Object.keys(ENCODINGS))('an edit of %s keeps its encoding, line ends and mode', async (encoding) => {
  for (const lineEnd of ['\n', '\r\n']) {
    const bytesOf = (text) => ENCODINGS[encoding](text.replaceAll('\n', lineEnd));
    for (const [tool, input, wanted] of EDITS) {
      workspace.lay({ file: bytesOf('one café\ntwo\nthree\n') });
      chmodSync(join(workspace.root, 'file'), 0o751);
      await must(tool, { path: 'file', ...input });
      expect(workspace.state(), tool).toEqual({ file: `100751 ${bytesOf(wanted).toString('latin1')}` });
    }
  }
});

test('mixed line ends stay as they are, and so does a last line without one', async () => {
  workspace.lay({ file: 'a\r\nb\nc\r\nd\r\ne' });
  await must('replace', { path: 'file', oldStr: 'd', newStr: 'D' });
  await must('insertAfter', { path: 'file', anchor: 'e', content: 'f' });
  expect(workspace.read('file')).toBe('a\r\nb\nc\r\nD\r\ne\r\nf');
});

test.each([
  ['read', { path: 'missing' }, 'there is no "missing"'],
  ['read', { path: 'folder' }, 'is not a file'],
  ['read', { path: 'pipe' }, 'is not a file'],
  ['read', { path: 'binary' }, 'is binary'],
  ['read', { path: 'huge' }, 'larger than 10 MB'],
  ['read', { path: 'circle' }, 'go in a circle'],
  ['read', { path: 'a\0b' }, 'zero character'],
  ['read', { path: 'n'.repeat(300) }, 'too long a name'],
  ['readLines', { path: 'twice', startLine: 9, endLine: 9 }, 'has 2 lines'],
  ['readLines', { path: 'twice', startLine: 2, endLine: 1 }, 'endLine comes before'],
  ['stat', { path: 'twice/inner' }, 'there is no'],
  ['write', { path: 'folder', content: '' }, 'is a folder'],
  ['write', { path: 'twice/inner', content: '' }, '"twice" is not a folder'],
  ['append', { path: 'binary', content: 'x' }, 'is binary'],
  ['append', { path: 'latin', content: '中' }, 'Windows-1252, which has no "中"'],
  [
    'replace',
    { path: 'twice', oldStr: 'same', newStr: '' },
    'matches in 2 places, not 1; nothing was changed\n  lines 1, 2',
  ],
  ['replace', { path: 'twice', oldStr: 'same', newStr: '', count: 3 }, 'matches in 2 places, not 3'],
  ['replace', { path: 'twice', oldStr: 'same  same', newStr: '' }, 'with other white space'],
  ['replace', { path: 'twice', oldStr: '', newStr: 'x' }, 'must not be empty'],
  ['replace', { path: 'huge', oldStr: 'a', newStr: '' }, 'larger than 10 MB'],
  ['replaceRegex', { path: 'runaway', regex: '(a+)+$', replacement: '' }, 'did not finish in 2 s'],
  ['replaceRegex', { path: 'twice', regex: '(', replacement: '' }, 'Unterminated group'],
  ['replaceRegex', { path: 'runaway', regex: '!', replacement: '$5' }, 'no group $5'],
  ['editLines', { path: 'twice', startLine: 2, endLine: 3, content: '' }, 'no line 3'],
  ['insertAfter', { path: 'twice', anchor: 'other', content: 'x' }, 'anchor is not in the file'],
  ['mkdir', { path: 'twice' }, 'is a file'],
  ['copy', { source: 'missing', dest: 'new' }, 'there is no'],
  ['copy', { source: 'folder', dest: 'folder/inner' }, 'lies in'],
  ['copy', { source: 'pipe', dest: 'new' }, 'a pipe'],
  ['move', { source: 'twice', dest: 'folder' }, 'exists already'],
  ['delete', { path: 'folder' }, 'recursive: true'],
  ['revert', { path: 'twice' }, 'no file tool has changed'],
  ['diff', { path: 'missing' }, 'there is no'],
  ['grep', { pattern: '(' }, 'unclosed group'],
  ['glob', { pattern: '../*' }, 'must start in the workspace'],
  ['glob', { pattern: `${'*a'.repeat(30)}b` }, 'stars'],
])('%s of %j fails, says why, and changes nothing', async (tool, input, why) => {
  workspace.lay({
    twice: 'same\nsame\n',
    runaway: `${'a'.repeat(60)}!`,
    binary: Buffer.from([0, 1, 2]),
    latin: Buffer.from('caf\xe9', 'latin1'),
    circle: { link: 'circle' },
    huge: '',
    'folder/file': '',
  });
  truncateSync(join(workspace.root, 'huge'), input.path === 'huge' ? 10_000_001 : 0);
  execFileSync('mkfifo', [join(workspace.root, 'pipe')]);
  const before = JSON.stringify(workspace.state());
  const { exit, text } = await call(tool, input);
  expect(text).toContain(why);
  expect(exit).not.toBe(0);
  expect(JSON.stringify(workspace.state()) === before).toBe(true);
});

test('searches leave out what git ignores, and give the total when they are cut', async () => {
  const many = Object.fromEntries(Array.from({ length: 230 }, (_, n) => [`many/${n}.py`, 'needle\n']));
  workspace.lay({
    ...many,
    '.gitignore': 'out/\n*.gen.ts\n',
    'src/a.ts': 'x\r\nconst Needle\r\n',
    'src/b.gen.ts': 'needle',
    'out/c.ts': 'needle',
    '.hidden/d.ts': '',
  });
  expect((await must('glob', { pattern: '*.ts' })).data.files).toEqual(['.hidden/d.ts', 'src/a.ts']);
  expect((await must('glob', { pattern: 'many/**' })).lines[0]).toBe(
    '230 files, of which 200 are shown; narrow the search',
  );
  const found = await must('grep', { pattern: 'needle$', filePattern: '*.ts', ignoreCase: true });
  expect(found.data).toEqual({ matches: [{ path: 'src/a.ts', line: 2, text: 'const Needle' }], total: 1 });
  expect((await must('grep', { pattern: 'needle', path: 'many' })).lines[0]).toMatch(/^230 matches, of which 100/);
  expect((await must('grep', { pattern: '--version' })).data.total).toBe(0);
  expect((await must('languages')).lines).toEqual(['233 files', 'Python: 230', 'TypeScript: 2', 'other: 1']);
});

test.each(['myers', 'patience'])('git can undo a %s diff, which is against the first state', async (algorithm) => {
  workspace.lay({ 'a.txt': 'one\ntwo\n', 'gone/b.txt': 'b\n' });
  const before = workspace.state();
  await must('replace', { path: 'a.txt', oldStr: 'one', newStr: '1' });
  await must('append', { path: 'a.txt', content: 'three' });
  await must('delete', { path: 'gone', recursive: true });
  await must('write', { path: 'new.txt', content: 'new\n' });
  const { body, data } = await must('diff', { path: '.', algorithm });
  expect(data.files.map(Object.values)).toEqual([
    ['a.txt', 'changed'],
    ['gone/b.txt', 'deleted'],
    ['new.txt', 'added'],
  ]);
  execFileSync('git', ['apply', '--reverse'], { cwd: workspace.root, input: body });
  expect(workspace.state()).toEqual(before);
});

test("each tool's calls, errors and tokens are counted until a reset", async () => {
  workspace.lay({ file: 'word '.repeat(100) });
  await must('read', { path: 'file' });
  await call('read', { path: 'missing' });
  const { tokens } = (await must('estimateTokens', { text: workspace.read('file') })).data;
  expect(tokens).toBe(100);
  const [read] = (await must('tokenStats', { reset: true })).data.tools;
  expect(read).toMatchObject({ tool: 'coding_read', calls: 2, errors: 1, largestOut: tokens });
  expect((await must('tokenStats')).data.tools.map(({ tool }) => tool)).toEqual(['coding_tokenStats']);
});
