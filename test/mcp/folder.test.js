// Where a model's files go, wherever the client has started the server.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { createCli } from '../support/cli.js';
import { serve } from '../support/server.js';
import { connectForTest } from './client.js';

/** A user with a Downloads folder. `at` makes a folder in the test's own. */
function user() {
  const cli = createCli();
  const at = (path) => {
    mkdirSync(join(cli.folder, path), { recursive: true });
    return join(cli.folder, path);
  };
  cli.env.HOME = at('user');
  at('user/Downloads');
  return { cli, at };
}

const rootsAt = (...folders) => ({ roots: folders.map((folder) => ({ uri: pathToFileURL(folder).href })) });

/** A call that needs no browser, and writes below the working folder. */
const leaveTrace = (mcp) => mcp.call('skill_install', { dir: 'trace' });
const MACHINE = ['--packs', 'machine', '--yes'];

test("started in /, it downloads into a folder of its own, and a model cannot read the user's other downloads", async () => {
  const { cli, at } = user();
  const { origin } = await serve(({ path, response }) =>
    path === '/'
      ? '<a href=/stock.csv>Export</a><input type=file>'
      : response.writeHead(200, { 'content-disposition': 'attachment' }).end('fern,7\n'),
  );
  const mcp = await connectForTest({ cli, cwd: '/' });
  const reply = await mcp.act({ do: 'open', value: origin }, { do: 'download', on: 'a' });
  const file = join(at('user/Downloads'), 'Surefoot', 'stock.csv');
  expect([reply.text, readFileSync(file, 'utf8')]).toEqual([expect.stringContaining(file), 'fern,7\n']);
  expect((await mcp.act({ do: 'upload', on: 'input', value: '../tax.pdf' })).text).toContain(
    'not in an allowed folder',
  );
});

test.each(['legacy', 'modern'])('the first root that can hold files is taken, in the %s protocol', async (era) => {
  const { cli, at } = user();
  const roots = () => rootsAt(at('user'), join(cli.folder, 'gone'), at('my project'), at('second'));
  await leaveTrace(await connectForTest({ cli, era, roots, flags: MACHINE }));
  expect([readdirSync(at('my project')), readdirSync(at('second'))]).toEqual([['trace'], []]);
});

test('it follows a change of the roots', async () => {
  const { cli, at } = user();
  let root = at('first');
  const mcp = await connectForTest({ cli, roots: () => rootsAt(root), flags: MACHINE });
  await leaveTrace(mcp);
  root = at('second');
  await mcp.client.sendRootsListChanged();
  await leaveTrace(mcp);
  expect([readdirSync(at('first')), readdirSync(at('second'))]).toEqual([['trace'], ['trace']]);
});

test('a client that fails the question leaves it in its current folder', async () => {
  const { cli, at } = user();
  const roots = () => Promise.reject(new Error('No window is open.'));
  await leaveTrace(await connectForTest({ cli, cwd: at('project'), roots, flags: MACHINE }));
  expect(readdirSync(at('project'))).toEqual(['trace']);
});

test('started in the home, it takes the folder that is allowed', async () => {
  const { cli, at } = user();
  at('user/papers');
  await leaveTrace(await connectForTest({ cli, cwd: at('user'), flags: [...MACHINE, '--allow-folder', 'papers'] }));
  expect([readdirSync(at('user/papers')), readdirSync(at('user/Downloads'))]).toEqual([['trace'], []]);
});
