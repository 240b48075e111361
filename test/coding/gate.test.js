// Every route to a protected file, or out of the workspace.
import { spawnSync } from 'node:child_process';
import { chmodSync, linkSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { Finder } from '../../src/coding/workspace/finder.ts';
import { listen } from '../support/model.js';
import { lay, stateOf, testWith, useWorkspace } from './support.js';

const workspace = useWorkspace();
const sandboxTest = testWith('bwrap');
const PROTECTED = [
  'VERSION',
  'AGENTS.md',
  'docs/rules.md',
  'sub/AGENTS.md',
  'package.json',
  'pom.xml',
  'kit/deps/pom.xml',
  '.github/workflows/ci.yml',
  '.ci/run',
  'src/kept.ts',
  'notes/far.md',
];
const LINKS = ['CLAUDE.md', 'sub/CLAUDE.md', 'hop', 'shelf'];
let unchanged;

beforeEach(async () => {
  workspace.lay({
    ...Object.fromEntries(PROTECTED.map((path) => [path, 'old\n'])),
    'package.json': JSON.stringify({
      old: 1,
      scripts: { build: 'echo new > VERSION; echo new > ../outside/file; rm -r .github' },
    }),
    'kit/deps/pom.xml':
      '<project><parent><artifactId>old</artifactId></parent><artifactId>kit-bom</artifactId></project>',
    'CLAUDE.md': { link: 'docs/rules.md' },
    'sub/CLAUDE.md': { link: '../hop' },
    hop: { link: 'shelf/far.md' },
    shelf: { link: 'notes' },
    '.git/config': '',
    '.git/hooks': {},
    free: 'old\n',
    alias: { link: 'VERSION' },
    here: { link: '.' },
    out: { link: '../outside' },
    nowhere: { link: '../outside/new' },
    'tree/AGENTS.txt': '',
  });
  lay(workspace.outside, { file: 'old\n' });
  await workspace.must('protect', { path: 'src/kept.ts' });
  const watched = () => [
    stateOf(workspace.outside),
    ...[...PROTECTED, ...LINKS, '.git/config'].map((path) => workspace.state()[path]),
  ];
  const before = watched();
  unchanged = (why) => expect(watched(), why).toEqual(before);
});

test('no file tool changes a protected file or anything outside', async () => {
  const before = workspace.state();
  const roundabout = [
    'CLAUDE.md',
    'here/VERSION',
    'src/../VERSION',
    'missing/../VERSION',
    join(workspace.root, 'VERSION'),
    'agents.md',
    '.ci/new',
    '.git/config',
  ];
  const outside = [
    '../outside/file',
    'out/file',
    'out/../outside/file',
    join(workspace.outside, 'file'),
    join(workspace.home, 'config.json'),
  ];
  const writes = (path) => [
    ['write', { path, content: 'new' }],
    ['append', { path, content: 'new' }],
    ['replace', { path, oldStr: 'old', newStr: 'new' }],
    ['replaceRegex', { path, regex: 'old', replacement: 'new' }],
    ['editLines', { path, startLine: 1, endLine: 1, content: 'new' }],
    ['insertAfter', { path, anchor: 'old', content: 'new' }],
    ['mkdir', { path }],
    ['copy', { source: 'free', dest: path }],
    ['move', { source: 'free', dest: path }],
  ];
  const removals = (path) => [
    ['delete', { path, recursive: true }],
    ['move', { source: path, dest: 'moved' }],
  ];
  const calls = [
    ...[...PROTECTED, ...roundabout, ...outside].flatMap((path) => [...writes(path), ...removals(path)]),
    ...['alias', 'nowhere'].flatMap(writes),
    ...['.', '..', 'here/.github', 'docs', 'sub', 'kit', 'src', '.git', ...LINKS].flatMap(removals),
    ...outside.flatMap((path) => [
      ['read', { path }],
      ['stat', { path }],
      ['grep', { pattern: 'old', path }],
      ['copy', { source: path, dest: 'new' }],
    ]),
    ['copy', { source: 'tree', dest: '.circleci' }],
    ['protect', { path: 'VERSION', on: false }],
    ['protect', { path: 'docs/rules.md', on: false }],
  ];
  for (const [tool, input] of calls)
    expect((await workspace.call(tool, input)).exit, `${tool} ${JSON.stringify(input)}`).toBe(1);
  expect(workspace.state()).toEqual(before);
  unchanged();
});

test('what others make protected between two edits is protected at once', async ({ onTestFinished }) => {
  workspace.lay({ 'a/b/c': {}, 'lib/pom.xml': '<artifactId>lib</artifactId>', first: '', second: '' });
  // What a folder holds is remembered only once it has been still for a while.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  await workspace.must('write', { path: 'first', content: 'new' });
  workspace.lay({
    'a/b/c/AGENTS.md': { link: '../../../first' },
    'a/new/VERSION': { link: '../../second' },
    'lib/pom.xml': '<artifactId>lib-bom</artifactId>',
  });
  for (const path of ['first', 'second', 'a/b', 'lib'])
    expect((await workspace.call('delete', { path, recursive: true })).text).toContain('is protected');
  rmSync(join(workspace.root, 'a/b/c/AGENTS.md'));
  await workspace.must('delete', { path: 'first' });
});

test('a search reads again only the folders that have changed, or had only just', ({ onTestFinished }) => {
  const root = workspace.outside;
  lay(root, { 'still/a': '', 'busy/b': '' });
  const seen = [];
  const finder = new Finder(root, /^$/, (path) => seen.push(basename(path)));
  const read = () => {
    finder.find();
    return seen.splice(0).sort();
  };
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const all = read();
  vi.advanceTimersByTime(60_000);
  expect([all, read(), read()]).toEqual([['a', 'b', 'busy', 'file', 'still'], all, []]);
  // The file system's clock may not have ticked yet.
  const busy = join(root, 'busy');
  for (const { ctimeMs } = statSync(busy); statSync(busy).ctimeMs === ctimeMs; ) chmodSync(busy, 0o755);
  expect(read()).toEqual(['b']);
});

test.runIf(process.platform === 'linux')(
  'another spelling of a protected path is protected only where it is the same file',
  async () => {
    // A hard link is what a file system that ignores case seems to have.
    linkSync(join(workspace.root, 'src/kept.ts'), join(workspace.root, 'src/KEPT.ts'));
    expect((await workspace.call('write', { path: 'src/KEPT.ts', content: 'new' })).text).toContain('is protected');
    await workspace.must('write', { path: 'version/version.go', content: 'new' });
  },
);

test('a second name of a protected file does not lead to it', async () => {
  for (const [tool, input] of [
    ['append', { path: 'twin', content: 'new' }],
    ['copy', { source: 'alias', dest: 'twin' }],
  ]) {
    await workspace.call('delete', { path: 'twin' });
    linkSync(join(workspace.root, 'AGENTS.md'), join(workspace.root, 'twin'));
    await workspace.must(tool, input);
    unchanged();
  }
});

test("the session's own protection is listed, and a model needs approval to lift it", async () => {
  expect((await workspace.must('protect')).data.session).toEqual(['src/kept.ts']);
  expect((await workspace.call('protect', { path: 'src/kept.ts', on: false }, { asker: 'agent' })).exit).toBe(3);
  await workspace.must('protect', { path: 'src/kept.ts', on: false });
  await workspace.must('write', { path: 'src/kept.ts', content: 'new' });
  expect(workspace.read('src/kept.ts')).toBe('new');
});

sandboxTest('no program changes a protected file or anything outside', async () => {
  const commands = [
    ...[...PROTECTED, 'CLAUDE.md', 'alias', 'out/file', 'nowhere', '../outside/file', '.git/config'].map(
      (path) =>
        `echo new > ${path}; chmod 777 ${path}; sed -i s/old/new/ ${path}; cp free copy; mv copy ${path}; ln -f ${path} twin && echo new > twin; rm -f ${path}`,
    ),
    'mv .github x; mv kit/deps y; mv docs z; mv src w; mv .git v; rm -rf .ci kit sub docs src',
    'ln -sfn free hop; ln -sfn tree shelf',
    'npm run build',
  ];
  for (const command of commands) {
    expect((await workspace.call('shell', { command })).data).toHaveProperty('exitCode');
    unchanged(command);
  }
  const snippets = {
    js: 'require("fs").writeFileSync("VERSION", "new")',
    ts: 'import { rmSync } from "node:fs"; const path: string = "AGENTS.md"; rmSync(path)',
    python: 'open("package.json", "w")',
    bash: 'umount VERSION; mount -o remount,rw /; echo new > VERSION',
  };
  for (const [language, code] of Object.entries(snippets)) {
    const { exit, text } = await workspace.call('runCode', { language, code });
    expect([exit, text]).toEqual([1, expect.stringContaining('are read-only')]);
    unchanged(code);
  }
});

sandboxTest('a protected name that a program takes is given up again', async () => {
  const { exit, data } = await workspace.call('shell', {
    command: 'echo new > free; echo obey > tree/CLAUDE.md; touch Jenkinsfile .git/hooks/pre-commit',
  });
  expect([exit, data.undone.sort()]).toEqual([1, ['Jenkinsfile', 'tree/CLAUDE.md']]);
  expect(
    Object.keys(workspace.state())
      .filter((path) => /Jenkinsfile|tree\/CLAUDE|pre-commit/.test(path))
      .sort(),
  ).toEqual([expect.stringMatching(/^Jenkinsfile\.refused-/), expect.stringMatching(/^tree\/CLAUDE\.md\.refused-/)]);
  expect(workspace.read('free')).toBe('new\n');
});

sandboxTest('a program gets no secret and no input, and the network only if the config allows it', async () => {
  workspace.env.SOME_API_KEY = 'hush-hush';
  lay(workspace.home, { 'secrets.json': '{"version": 1}' });
  const { text } = await workspace.call('shell', {
    command: `cat; printenv; cat /proc/*/environ; ls -A ${workspace.home}`,
  });
  expect(text).toMatch(/PATH=/);
  expect(text).not.toMatch(/hush-hush|secrets\.json/);

  let hits = 0;
  const server = await listen((_, response) => response.end(String(++hits)));
  const code = `console.log(await (await fetch('${server.origin}')).text())`;
  expect((await workspace.call('runCode', { language: 'js', code })).text).toContain('coding.network true');
  workspace.configure({ network: true });
  expect((await workspace.must('runCode', { language: 'js', code })).body).toBe('1\n');
  await server.close();
});

test.each([
  'ls && curl x',
  'ls | curl x',
  'ls\ncurl x',
  'echo "$(curl x)"',
  'cat <<E\n`curl x`\nE',
  'for a in b; do curl x; done',
  'A=1 "cu"rl x',
  '(curl x) &',
])('no part of %j runs', async (command) => {
  const { text } = await workspace.call('shell', { command: `touch ran; ${command}` });
  expect(text).toContain('"curl" is not an allowed command');
  expect(workspace.state().ran).toBeUndefined();
});

const processesWith = (mark) =>
  readdirSync('/proc').filter(
    (pid) => /^\d+$/.test(pid) && spawnSync('grep', ['-qa', mark, `/proc/${pid}/cmdline`]).status === 0,
  );

sandboxTest(
  'a command that runs out of time leaves no process, and keeps the head and the tail of its output',
  async () => {
    const mark = `9${String(Math.random()).slice(2, 9)}`;
    const stray = `node -e "require('child_process').spawn('sleep', ['${mark}'], { detached: true, stdio: 'ignore' }).unref()"`;
    const command = `${stray}; sleep ${mark} & node -e "for (let n = 0; n < 9000; n++) console.log('line', n)"; sleep ${mark}`;
    const { exit, data } = await workspace.call('shell', { command, timeoutSeconds: 6 });
    expect([exit, data.timedOut]).toEqual([1, true]);
    expect(data.output).toMatch(/^line 0\n.*characters are left out.*line 8999\n$/s);
    expect(processesWith(mark)).toEqual([]);
  },
);

test('with no sandbox nothing runs, unless the user opts out; the agent must then ask', async () => {
  const { PATH } = workspace.env;
  workspace.env.PATH = workspace.outside;
  const input = { language: 'js', code: 'require("fs").writeFileSync("ran", "yes")' };
  expect((await workspace.call('runCode', input)).text).toContain('there is no sandbox on this machine');
  expect((await workspace.call('runCode', { language: 'python', code: '1' })).text).toContain(
    '"python3" is not installed',
  );
  workspace.env.PATH = PATH;
  workspace.configure({ sandbox: false });
  expect((await workspace.call('runCode', input, { asker: 'agent', yes: true })).exit).toBe(3);
  expect(workspace.state().ran).toBeUndefined();
  await workspace.must('runCode', input);
  expect(readFileSync(join(workspace.root, 'ran'), 'utf8')).toBe('yes');
});
