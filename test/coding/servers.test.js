import { chmodSync, readdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { findOnPath } from '../../src/system/programs.ts';
import { createWorkspace, lay, testWith, useWorkspace } from './support.js';

const workspace = useWorkspace();
const OUR_PROGRAMS = realpathSync(fileURLToPath(new URL('../../node_modules/.bin', import.meta.url)));
const sandboxed = testWith('bwrap');

const locationsOf = (list) => list.map(({ path, line }) => `${path}:${line}`);
async function problemsIn(path) {
  const { data, text } = await workspace.call('diagnostics', { path });
  expect(data.findings, text).toBeDefined();
  return data.findings.filter(({ severity }) => severity === 'error').map(({ line }) => line);
}
const usesOf = async (path, symbol) =>
  locationsOf((await workspace.must('references', { path, symbol })).data.references);
const declared = async (input) => (await workspace.must('symbols', input)).lines.slice(1);
const stateOf = async (language) =>
  (await workspace.must('lspServers')).data.servers.find(({ languages }) => languages.includes(language)).state;

/** The ids of the processes that work in a folder, which for a test's own folder are its servers. */
const processesIn = (folder) =>
  readdirSync('/proc').filter((id) => {
    try {
      return /^\d+$/.test(id) && readlinkSync(`/proc/${id}/cwd`) === folder;
    } catch {
      return false;
    }
  });

/** Leaves on the PATH only the sandbox and these shell scripts. */
function installOnly(scripts) {
  const bwrap = { link: findOnPath('bwrap', process.env) };
  lay(join(workspace.outside, 'bin'), { bwrap, ...scripts });
  for (const name of Object.keys(scripts)) chmodSync(join(workspace.outside, 'bin', name), 0o755);
  workspace.env.PATH = join(workspace.outside, 'bin');
}

sandboxed('TypeScript: errors follow edits to the file and to what it imports', async () => {
  workspace.lay({
    'tsconfig.json': '{ "compilerOptions": { "strict": true } }',
    'price.ts': 'export const price = 1;\n',
    'a b#é.ts': "\ufeffimport { price } from './price';\r\nexport const label: string = price;\r\n",
  });
  const before = workspace.state();
  expect(await workspace.call('diagnostics', { path: 'a b#é.ts' })).toMatchObject({
    exit: 1,
    data: {
      findings: [{ severity: 'error', line: 2, column: 14, message: expect.stringContaining('not assignable') }],
    },
  });
  expect(workspace.state()).toEqual(before);
  await workspace.must('write', { path: 'price.ts', content: "export const price = '1';\n" });
  expect(await problemsIn('a b#é.ts')).toEqual([]);
  rmSync(join(workspace.root, 'price.ts'));
  expect(await problemsIn('a b#é.ts')).toEqual([1]);
  workspace.lay({ 'price.ts': "export const price = '2';\n" });
  expect(await Promise.all([problemsIn('a b#é.ts'), problemsIn('price.ts')])).toEqual([[], []]);
});

sandboxed('JavaScript: symbols and references, with no project file', async () => {
  workspace.lay({
    'cart.js':
      'export class Cart {\n  total() { const subtotal = 1; return subtotal; }\n}\nexport function total() {}\n',
    'shop.js': "import {\n  Cart,\n} from './cart.js';\n// total\nnew Cart().total('total');\n",
    'broken.js': 'const = 1;',
  });
  expect(await declared({ pattern: 'TOT' })).toEqual(['cart.js:2: method Cart.total', 'cart.js:4: function total']);
  expect(await declared({ pattern: 'cart' })).toEqual(['cart.js:1: class Cart']);
  expect(await declared({ path: 'cart.js' })).toHaveLength(3);
  expect(await usesOf('cart.js', 'Cart.total')).toEqual(['shop.js:5']);
  expect(await usesOf('shop.js', 'Cart')).toContain('shop.js:5');
  expect((await workspace.call('references', { path: 'cart.js', symbol: 'nothing' })).text).toContain(
    'neither declares',
  );
  expect(await problemsIn('broken.js')).toContain(1);
});

sandboxed('Python', async () => {
  workspace.env.PATH = OUR_PROGRAMS + delimiter + workspace.env.PATH;
  workspace.lay({
    'price.py': 'def price() -> int:\n    return 1\n',
    'shop.py': 'from price import price\nfrom tax import rate\n# price\nlabel: str = price()\n',
  });
  expect(await problemsIn('shop.py')).toEqual([2, 4]);
  expect(await declared({ pattern: 'price' })).toEqual(['price.py:1: function price']);
  expect(await usesOf('price.py', 'price')).toEqual(['shop.py:1', 'shop.py:4']);
  workspace.lay({ 'price.py': 'def price() -> str:\n    return "1"\n', 'tax.py': 'rate = 1\n' });
  expect(await problemsIn('shop.py')).toEqual([]);
});

testWith('bwrap', 'cargo', 'rust-analyzer')(
  'Rust, in a crate that lies deep in the workspace',
  async () => {
    workspace.lay({
      'native/shop/Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      'native/shop/src/price.rs': 'pub fn price() -> i32 {\n    1\n}\n',
      'native/shop/src/main.rs': 'mod price;\nfn main() {\n    let _: bool = price::price();\n    unknown();\n}\n',
    });
    const main = 'native/shop/src/main.rs';
    expect((await workspace.call('diagnostics', { path: 'native/shop/src/price.rs' })).text).toContain(
      'Cargo.lock is missing',
    );
    await workspace.must('shell', { command: 'cargo generate-lockfile', workingDir: 'native/shop' });
    expect(await problemsIn(main)).toEqual([3, 4]);
    expect(await declared({ pattern: 'main' })).toEqual([`${main}:2: function main`]);
    expect(await usesOf('native/shop/src/price.rs', 'price')).toEqual([`${main}:3`]);
    await workspace.must('editLines', { path: main, startLine: 3, endLine: 4, content: '    price::price();\n' });
    expect(await problemsIn(main)).toEqual([]);
  },
  180_000,
);

sandboxed('a server starts on demand, starts again after it dies, and ends with the session', async () => {
  workspace.lay({ 'a.ts': 'const a: string = 1;' });
  expect(await stateOf('ts')).toBe('idle');
  expect(await problemsIn('a.ts')).toEqual([1]);
  expect(await stateOf('ts')).toBe('running');
  const isOurs = (id) => readFileSync(`/proc/${id}/stat`, 'utf8').split(' ')[3] === String(process.pid);
  process.kill(Number(processesIn(workspace.root).find(isOurs)), 'SIGKILL');
  await expect.poll(() => stateOf('ts'), { timeout: 20_000 }).toBe('ended');
  expect(await problemsIn('a.ts')).toEqual([1]);

  const other = createWorkspace({ root: workspace.outside });
  other.lay({ 'a.ts': '' });
  await other.must('diagnostics', { path: 'a.ts' });
  expect(processesIn(other.root)).not.toEqual([]);
  await other.close();
  await expect.poll(() => processesIn(other.root), { timeout: 20_000 }).toEqual([]);
});

sandboxed('a server that is missing, crashes or stays silent never looks like a clean file', async () => {
  workspace.lay({ 'a.py': 'price = 1\n', 'a.ts': 'export const price = 1;' });
  const failure = async (how) => {
    const { exit, text, data } = await workspace.call('diagnostics', { path: 'a.py' }, how);
    expect(exit).not.toBe(0);
    expect(data.findings).toBeUndefined();
    return text;
  };
  const sleep = findOnPath('sleep', process.env);
  installOnly({});
  expect(await stateOf('py')).toBe('missing');
  expect(await failure()).toMatch(/no Python language server is on the PATH.*pyright/s);
  expect((await workspace.must('symbols', { pattern: 'price' })).text).toMatch(/incomplete: no Python.*a\.ts:1/s);

  rmSync(workspace.env.PATH, { recursive: true });
  installOnly({ pylsp: '#!/bin/sh\necho "error: no such component" >&2\nexit 1\n' });
  expect(await failure()).toContain('no such component');
  lay(workspace.env.PATH, { pylsp: `#!/bin/sh\nexec ${sleep} 600\n` });
  expect(await failure({ timeoutMs: 1000 })).toContain('not ready yet');
});

testWith('bwrap', 'pylsp')('pylsp, which cannot be asked for diagnostics but sends them', async () => {
  const folders = process.env.PATH.split(delimiter).filter((PATH) => !findOnPath('pyright-langserver', { PATH }));
  workspace.env.PATH = folders.join(delimiter);
  workspace.lay({ 'a.py': 'def price():\n    return unknown\n\n\nprice()\n' });
  expect(await problemsIn('a.py')).toEqual([2]);
  // Older versions count the declaration too.
  expect(await usesOf('a.py', 'price')).toContain('a.py:5');
  workspace.lay({ 'a.py': 'price = 1\n' });
  expect(await problemsIn('a.py')).toEqual([]);
});

test('bad input starts no server', async () => {
  workspace.lay({ 'binary.ts': Buffer.from([0, 1]), 'huge.ts': 'a;\n'.repeat(400_000), 'A.kt': 'class A', folder: {} });
  for (const path of ['missing.ts', 'binary.ts', 'huge.ts', 'A.kt', 'folder', '../outside']) {
    expect((await workspace.call('diagnostics', { path })).exit, path).not.toBe(0);
    expect((await workspace.call('references', { path, symbol: 'a' })).exit, path).not.toBe(0);
  }
  expect((await workspace.must('symbols', { pattern: '(a+)+$' })).data.total).toBe(0);
  expect(await stateOf('ts')).toBe('idle');
});
