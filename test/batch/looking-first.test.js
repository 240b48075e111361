// What a batch shows before it sends, and how it sends only a few.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useSite, useWarmCli } from '../cli/hooks.js';
import { inline, workbook } from '../table/support.js';
import { batchIn, hold, named, namePage, namesPosted, YES } from './support.js';

const site = await useSite();
const cli = useWarmCli(site.origin);
const jsonOf = async (reply) => JSON.parse((await reply).stdout);

test('--check shows each type of value as it was understood', async () => {
  const types = { id: 'number', news: 'boolean', tags: 'list', born: 'date', due: 'datetime' };
  const parameters = { name: {}, ...Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }])) };
  const batch = batchIn(cli, { ...namePage(site), parameters }, [
    { name: 'Ada', id: '12.50', news: 'FALSCH', tags: 'a; b', born: '03/04/2031', due: '2031-03-14 09:30' },
    { name: 'Bo', id: '12345678901234567891', news: 'ja', tags: '', born: '14/03/2031', due: '' },
  ]);
  expect((await jsonOf(batch.run('--check', '--json'))).preview).toEqual([
    {
      line: 2,
      values: { name: 'Ada', id: 12.5, news: false, tags: ['a', 'b'], born: '2031-04-03', due: '2031-03-14T09:30' },
    },
    {
      line: 3,
      values: { name: 'Bo', id: '12345678901234567891', news: true, tags: null, born: '2031-03-14', due: null },
    },
  ]);
  expect((await batch.run('--check')).text).toContain(
    'line 2: name "Ada", id 12.5, news no, tags ["a", "b"], born 3 April 2031, due 14 March 2031 at 09:30',
  );
});

test('--limit sends the first rows and exits 0, --check tells what is left, and later runs go on', async () => {
  const names = ['Ada', 'Bo', 'status=422', 'Di', 'Ed'];
  const batch = batchIn(cli, namePage(site), named(...names));
  expect((await batch.run('--limit', '2')).text).toContain('for 2 rows');
  const first = await jsonOf(batch.run('--limit', '2', '--json', ...YES));
  expect(first).toMatchObject({ exit: 0, status: 'limited', left: 3 });
  expect(namesPosted(site)).toEqual(['Ada', 'Bo']);

  const second = await batch.run('--limit', '1', ...YES);
  expect([second.exit, second.stdout]).toEqual([1, expect.stringContaining('2 rows are left')]);
  expect(await jsonOf(batch.run('--check', '--limit', '1', '--json'))).toMatchObject({
    due: 1,
    preview: [{ line: 5 }],
    skipped: [
      { status: 'verified', overLimit: false, rows: 2, lines: [2, 3] },
      { status: 'failed', overLimit: false, rows: 1, lines: [4] },
      { status: 'pending', overLimit: true, rows: 1, lines: [6] },
    ],
  });

  expect(await jsonOf(batch.run('--json', ...YES))).toMatchObject({ status: 'incomplete', left: 0 });
  expect(namesPosted(site)).toEqual(names);
});

test('--encoding and --hidden-rows reach the reader', async () => {
  const batch = batchIn(cli, namePage(site), named('Ada'));
  const namesIn = async (bytes, ...flags) => {
    writeFileSync(join(cli.folder, batch.argv[2]), bytes);
    return (await jsonOf(batch.run('--check', '--json', ...flags))).preview.map(({ values }) => values.name);
  };
  expect(await namesIn(Buffer.from('name\n\xd5\xc5\xc8\xfd\n', 'latin1'), '--encoding', 'gbk')).toEqual(['张三']);
  const rows = ['name', 'Ada', 'Bo'].map((name) => `<row hidden="${Number(name === 'Bo')}">${inline(name)}</row>`);
  const filtered = workbook({ One: rows.join('') });
  expect(await namesIn(filtered)).toEqual(['Ada']);
  expect(await namesIn(filtered, '--hidden-rows')).toEqual(['Ada', 'Bo']);
});

test('a batch whose reader has left sends every row, and writes its report', async () => {
  const names = ['Ada', 'status=422', 'Cy'];
  const batch = batchIn(cli, namePage(site), named(...names));
  const held = hold(site, ({ method }) => method === 'POST');
  const { child, reply } = batch.start(...YES);
  await held.reached;
  child.stdout.destroy();
  child.stderr.destroy();
  held.release();
  expect((await reply).exit).toBe(1);
  expect([namesPosted(site), batch.statuses()]).toEqual([names, ['verified', 'failed', 'verified']]);
});
