import { existsSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NODE_TOOLS } from '../../src/hosts/node/tools/index.ts';
import { orderOf } from '../../src/plugins/order.ts';
import { sourceNewerThanBuild } from '../../src/plugins/stale-build.ts';
import { specOf } from '../../src/tools/for-models.ts';
import { createCli, ROOT } from '../support/cli.js';
import { useSession } from './session.js';
import { saying, writePlugin } from './support.js';

const it = useSession();
const marking = (file) =>
  `(await import('node:fs')).writeFileSync(${JSON.stringify(file)}, ''); ${saying('a_say', 'one')}`;

test("the example's types are a copy of ours", () => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  expect(read('examples/seo-plugin/src/surefoot.ts')).toBe(read('src/plugins/api.ts'));
});

test("the API's actions and calls are those of the library and the registry", () => {
  const [api, library] = ['src/plugins/api.ts', 'src/library/action-types.ts'].map((path) =>
    readFileSync(join(ROOT, path), 'utf8'),
  );
  const namesIn = (source, pattern) =>
    source
      .match(pattern)
      .join()
      .match(/(?<=')[\w-]+(?=')|\w+(?=\??:)/g);
  for (const pattern of [/^ {2}\| \(?\{ do: .*|^type Pointing .*/gm, /^export interface Expect .*?^\}/gms])
    expect(namesIn(library, pattern)).toEqual(expect.arrayContaining(namesIn(api, pattern)));
  const calls = [...api.matchAll(/^ {2}(page_\w+): \{\s*input: \{(.*?)\}/gms)];
  expect(calls).toHaveLength(6);
  for (const [, id, fields] of calls) {
    const { properties } = specOf(NODE_TOOLS.find((tool) => tool.id === id)).inputSchema;
    expect(fields.match(/\w+(?=\??:)/g).sort(), id).toEqual(
      Object.keys(properties)
        .filter((key) => key !== 'timeout')
        .sort(),
    );
  }
});

test('on the command line: a ticket, a copy that edits do not reach, a replacement, a list and a removal', async () => {
  const cli = createCli();
  try {
    const mark = join(cli.folder, 'ran');
    writePlugin(cli.folder, 'a', marking(mark));
    expect((await cli.run('call', 'a_say', '--timeout', '45s')).exit).toBe(2);
    const asked = await cli.run('plugin', 'add', 'a', '--json');
    expect([asked.exit, existsSync(mark)]).toEqual([3, false]);
    expect((await cli.must('confirm', JSON.parse(asked.stdout).ticket)).text).toContain('tool a_say');

    writePlugin(cli.folder, 'a', saying('a_say', 'two'));
    expect((await cli.must('call', 'a_say')).text).toContain('one');
    expect((await cli.must('plugin', 'add', 'a', '--yes')).text).toContain('replaced a 1.0.0');
    expect((await cli.must('call', 'a_say')).text).toContain('two');
    expect((await cli.must('plugin', 'list')).text).toContain('tool a_say');
    expect((await cli.run('help', 'a_say')).text).toContain('Does it.');
    await cli.must('plugin', 'remove', 'a');
    expect((await cli.run('call', 'a_say', '--timeout', '45s')).exit).toBe(2);
    expect(readdirSync(join(cli.home, 'plugins'))).toEqual(['index.json']);
  } finally {
    await cli.close();
  }
});

test('a ticket is for the files as they were', async () => {
  const mark = join(it.folder, 'ran');
  const path = writePlugin(it.folder, 'a', saying('a_say', 'one'));
  const { ticket } = (await it.call('plugin_add', { path })).data;
  writePlugin(it.folder, 'a', marking(mark));
  expect((await it.call('ticket_confirm', { ticket })).text).toContain('has changed since');
  expect(existsSync(mark)).toBe(false);
});

test('no model gets by on --yes, and our agent needs a person', async () => {
  const path = writePlugin(it.folder, 'a', saying('a_say', 'one'));
  const clients = await it.call('plugin_add', { path }, { asker: 'client', yes: true });
  expect(clients.exit).toBe(3);
  expect((await it.call('ticket_confirm', { ticket: clients.data.ticket }, { asker: 'client' })).exit).toBe(3);
  const { ticket } = (await it.call('plugin_add', { path }, { asker: 'agent', yes: true })).data;
  expect((await it.call('ticket_confirm', { ticket }, { asker: 'agent' })).exit).toBe(3);
  expect((await it.call('ticket_confirm', { ticket }, { asker: 'agent', human: true, always: true })).exit).toBe(0);
  expect((await it.call('plugin_add', { path }, { asker: 'agent' })).exit).toBe(3);
  expect((await it.call('plugin_remove', { name: 'a' }, { asker: 'agent' })).exit).toBe(3);
});

test.each([
  ['a missing dependency', saying('b_say', ''), { dependsOn: ['z'] }, 'z, which has not been added'],
  ['a cycle', saying('b_say', ''), { dependsOn: ['b'] }, 'cycle: b → b'],
  ['a name that is taken', saying('b_say', ''), { name: 'a' }, 'of that name'],
  ["another plugin's tool", saying('a_say', ''), {}, 'a has a tool a_say'],
  ['a tool of ours', saying('page_act', ''), {}, 'Surefoot has a tool page_act'],
  ['a domain of ours', saying('coding_x', ''), {}, "Surefoot's own"],
  ['bad syntax', 'export default {', {}, 'crashed'],
  ['an exit', 'process.exit(7)', {}, 'code 7'],
  ['no default export', '', {}, 'as its default'],
  ['a tool that cannot run', "export default { tools: [tool('b_say')] }", {}, 'run must be a function'],
  [
    'a bad schema',
    "export default { tools: [tool('b_say', () => 0, { parameters: { type: 'object', $ref: '#/x' } })] }",
    {},
    'no JSON Schema',
  ],
  ['a later format', '', { format: 2 }, 'later Surefoot'],
  ['an entry outside it', '', { entry: '../a/index.js' }, 'inside the plugin'],
  ['no build', '', { entry: 'dist/index.js' }, 'Build the plugin first'],
])('a plugin with %s is not added, and harms no other', async (_, source, manifest, why) => {
  await it.add('a', saying('a_say', 'one'));
  const before = readdirSync(join(it.home, 'plugins'));
  const path = writePlugin(it.folder, 'b', source, manifest);
  expect(await it.call('plugin_add', { path }, { yes: true })).toMatchObject({
    exit: 1,
    text: expect.stringContaining(why),
  });
  expect(readdirSync(join(it.home, 'plugins'))).toEqual(before);
  expect((await it.call('a_say')).text).toContain('one');
});

test('a link is refused, and so is a folder that is no plugin', async () => {
  const path = writePlugin(it.folder, 'a', saying('a_say', 'one'));
  symlinkSync('index.js', join(path, 'link.js'));
  expect((await it.call('plugin_add', { path }, { yes: true })).text).toContain('is a link');
  expect((await it.call('plugin_add', { path: '.' }, { yes: true })).text).toContain('has no plugin.json');
});

test('a dependency loads first, and what loses it is left out until it is back', async () => {
  const log = join(it.folder, 'log');
  const logging = (name) => `(await import('node:fs')).appendFileSync(${JSON.stringify(log)}, '${name}');`;
  const base = logging('a') + saying('a_say', 'one');
  await it.add('a', base);
  await it.add('b', `${logging('b')} export default { tools: [tool('b_ask', (_, { call }) => call('a_say'))] }`, {
    dependsOn: ['a'],
  });
  await expect(it.add('a', base, { dependsOn: ['b'] })).rejects.toThrow('cycle');
  writeFileSync(log, '');
  expect((await it.call('b_ask')).text).toContain('one');
  expect(readFileSync(log, 'utf8')).toBe('ab');

  expect((await it.call('plugin_remove', { name: 'a' })).data.leftOut).toEqual(['b']);
  expect((await it.call('b_ask')).text).toContain('b is left out');
  await it.add('a', base);
  expect((await it.call('b_ask')).exit).toBe(0);
});

test('the list names a plugin that no longer loads', async () => {
  const { hash } = (await it.add('a', saying('a_say', 'one'))).data.plugin;
  await it.add('b', saying('b_say', 'two'));
  writeFileSync(join(it.home, 'plugins', hash, 'index.js'), 'throw new Error("damaged")');
  const { plugins } = (await it.call('plugin_list')).data;
  expect(plugins.map(({ problem }) => problem)).toEqual([expect.stringContaining('damaged'), undefined]);
});

test.each([
  ['throw new Error("oops")', 'threw "oops"'],
  ['process.exit(3)', 'exited with code 3'],
  ['setTimeout(() => { throw new Error("late") }); await new Promise(() => {})', 'crashed: "late"'],
  ['return 5', 'no answer that can be used'],
  ['return { lines: ["x".repeat(5e6)] }', 'characters at once'],
  ['for (;;);', 'did not answer in time', 1000],
  ['await new Promise(() => {})', 'did not answer in time', 1000],
])('a tool that does `%s` fails, and works the next time', async (code, why, timeoutMs = 45_000) => {
  await it.add(
    'a',
    `export default { tools: [tool('a_bad', async () => { ${code} }), tool('a_say', () => ({ lines: [] }))] }`,
  );
  expect(await it.call('a_bad', {}, { timeoutMs })).toMatchObject({ exit: 1, text: expect.stringContaining(why) });
  expect((await it.call('a_say')).exit).toBe(0);
});

test('in any graph, a plugin is used after its dependencies, or has a reason not to be', () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  const plugin = fc.record({ dependsOn: fc.subarray([...names, 'z'], { maxLength: 2 }), id: fc.nat(12) });
  fc.assert(
    fc.property(fc.array(plugin, { maxLength: 5 }), (given) => {
      const plugins = given.map(({ dependsOn, id }, at) => ({
        manifest: { name: names[at], dependsOn },
        mounts: { tools: [{ id: `t_${id}` }] },
      }));
      const { usable, troubles } = orderOf(plugins, ['t_0']);
      const used = usable.map(({ manifest }) => manifest.name);
      expect([...used, ...troubles.keys()].sort()).toEqual(names.slice(0, given.length));
      for (const [at, { manifest }] of usable.entries())
        expect(used.slice(0, at)).toEqual(expect.arrayContaining(manifest.dependsOn));
      expect(new Set(['t_0', ...usable.map(({ mounts }) => mounts.tools[0].id)]).size).toBe(usable.length + 1);
    }),
    { seed: 8, numRuns: 500 },
  );
});

test.each([
  ['dist/index.js', { 'dist/index.js': 0, 'src/deep/a.ts': 60 }, 'src/deep/a.ts'],
  ['dist/index.js', { 'dist/index.js': 0, 'src/index.js': 60 }, 'src/index.js'],
  ['index.js', { 'index.js': 0, 'index.ts': 60 }, 'index.ts'],
  ['dist/index.js', { 'dist/index.js': 0, 'dist/a.js': 70, 'src/a.ts': 60 }, undefined],
  ['dist/index.js', { 'dist/index.js': 0, 'src/index.ts': 0.1, 'README.md': 60, 'src/a.test.ts': 60 }, undefined],
  ['index.js', { 'index.js': 0, 'types.ts': 60 }, undefined],
])('of %s and the seconds %j, the build lacks %s', (entry, seconds, source) => {
  const changed = new Map(Object.entries(seconds).map(([path, time]) => [path, time * 1000]));
  expect(sourceNewerThanBuild(entry, changed)).toBe(source);
});

test('a build that is older than its source is refused before anyone is asked', async () => {
  const path = writePlugin(it.folder, 'a', saying('a_say', 'one'));
  writeFileSync(join(path, 'index.ts'), '');
  utimesSync(join(path, 'index.js'), 1000, 1000);
  expect(await it.call('plugin_add', { path })).toMatchObject({
    exit: 1,
    text: expect.stringContaining('is older than'),
  });
});
