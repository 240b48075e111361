import { lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { withMember, withoutMember } from '../../src/cli/json-edits.ts';
import { readPolicy, settingsIn } from '../../src/hosts/node/settings.ts';
import { coldCli } from '../cli/hooks.js';
import { PATIENT } from '../support/cli.js';
import { atTerminal, HAS_TERMINAL, store } from './support.js';

const pathOf = (cli, name) => join(cli.home, `${name}.json`);
const textOf = (cli, name) => readFileSync(pathOf(cli, name), 'utf8');

describe('config.json', () => {
  const TEXT = '{\n  // Work\n  "allowedSites": ["bücher.test",], /* only */\n}\n';

  test.each([
    ['comments and trailing commas', TEXT],
    ['a byte order mark and CRLF', `\ufeff${TEXT.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['Windows-1252', Buffer.from(TEXT, 'latin1')],
  ])('may have %s', (_, content) => {
    const cli = coldCli();
    store(cli.home, 'config', '');
    writeFileSync(pathOf(cli, 'config'), content);
    expect(readPolicy(cli.home, cli.folder).allowedSites).toEqual([['bücher.test']]);
  });

  test.each([
    ['{ "alowedSites": ["a.test"] }', '"alowedSites"'],
    ['{ "__proto__": { "strict": true } }', '"__proto__"'],
    ['{ "allowedSites": "a.test" }', 'allowedSites: must be a list'],
    ['{ "blockedSites": ["a.test/x"] }', 'blockedSites[0]'],
    ['{ "strict": true,\n"strict": false }', 'line 2 gives "strict" again'],
    ['{ "approval": "Human" }', 'approval: must be one of'],
    ['{\n"providers": { "a": { "apiKey": sk-hush } } }', 'line 2 is not JSON'],
    ['{ "version": 2 }', '"version"'],
    ['\n', 'it is empty'],
    ['[]', 'one JSON object'],
  ])('%s is refused', (text, why) => {
    const cli = coldCli();
    store(cli.home, 'config', text);
    expect(() => readPolicy(cli.home, cli.folder)).toThrow(why);
    expect(() => readPolicy(cli.home, cli.folder)).not.toThrow('hush');
  });

  test('when broken stops all but `stop`, `doctor` and the means to mend it', async () => {
    const cli = coldCli();
    await cli.must('open', 'about:blank');
    store(cli.home, 'config', { alowedSites: ['a.test'], strcit: true });
    for (const command of [['snapshot'], ['run', 'Look', '--model', 'ollama/none'], ['profile'], ['config']])
      expect(await cli.run(...command, ...PATIENT)).toMatchObject({
        exit: 2,
        text: expect.stringMatching(/config\.json.*alowedSites/),
      });
    expect(await cli.run('doctor', ...PATIENT)).toMatchObject({
      exit: 1,
      text: expect.stringMatching(/broken +settings: .*alowedSites/),
    });
    expect((await cli.must('stop')).text).toContain('stopped the session');
    for (const key of ['alowedSites', 'strcit']) await cli.must('config', 'unset', key);
    await cli.must('profile');
  });

  test('is changed by `config set` and `unset`, through a link, and not by a mistake', async () => {
    const cli = coldCli();
    const real = join(cli.folder, 'dotfile.json');
    writeFileSync(real, '{\n  // Mine\n  "strict": true // for now\n}\n');
    store(cli.home, 'other', {});
    symlinkSync(real, pathOf(cli, 'config'));
    await cli.must('config', 'set', 'allowedSites', 'a.test, b.test', 'c.test');
    await cli.must('config', 'set', 'blockedSites', '[::1]:3000');
    await cli.must('config', 'set', 'allowedFolders', 'docs');
    await cli.must('config', 'unset', 'strict');
    for (const wrong of [
      ['set', 'strict', 'yes'],
      ['set', 'stritc', 'true'],
      ['unset', 'alowedSites'],
      ['set', 'strict.x', '1'],
    ])
      expect((await cli.run('config', ...wrong)).exit, String(wrong)).toBe(2);
    const text = readFileSync(real, 'utf8');
    expect(parse(text)).toEqual({
      version: 1,
      allowedSites: ['a.test', 'b.test', 'c.test'],
      blockedSites: ['[::1]:3000'],
      allowedFolders: [expect.stringMatching(/^\/.*\/docs$/)],
    });
    expect([text.match(/\/\/.*/g), lstatSync(pathOf(cli, 'config')).isSymbolicLink()]).toEqual([
      ['// Mine', '// for now'],
      true,
    ]);
  });

  test('keeps its comments through any changes, and stays plain JSON if it was', () => {
    const change = fc.tuple(fc.constantFrom('a', 'b', 'c', 'd'), fc.constantFrom(undefined, 1, ['x'], { y: 2 }));
    const start = fc.constantFrom(
      '// 1\n{ // 2\n  "a": 0, // 3\n  /* 4 */ "b": 0 /* 5 */,\n  // 6\n  "c": 0 // 7\n}\n',
      '{\r\n  "a": 0, // 1\r\n  "b": 0,\r\n}',
      '{"a":0,"b":0}',
      '{ // 1\n}',
    );
    const commentsOf = (text) => text.match(/\/[/*] \d/g);
    const property = fc.property(start, fc.array(change), (first, changes) => {
      const expected = parse(first);
      let text = first;
      for (const [key, value] of changes) {
        expected[key] = value;
        text = value === undefined ? withoutMember(text, [key]) : withMember(text, [key], value);
      }
      const errors = [];
      const allowTrailingComma = /,\s*}/.test(first);
      expect([parse(text, errors, { allowTrailingComma }), errors, commentsOf(text)], text).toEqual([
        expected,
        [],
        commentsOf(first),
      ]);
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
  });

  test('never has its keys shown', async () => {
    const cli = coldCli();
    store(cli.home, 'config', {
      providers: { local: { baseUrl: 'http://me:hush@127.0.0.1:1/v1?key=hush' } },
      mcpServers: {
        a: { url: 'http://127.0.0.1:1/hush/mcp', headers: { Authorization: 'hush' } },
        b: { command: 'server', args: ['--token', 'hush'], env: { TOKEN: 'hush' } },
      },
    });
    const set = await cli.pipe('hush\n', 'config', 'set', 'providers.openai.apiKey', ...PATIENT);
    expect(settingsIn(cli.home).config.read().providers.openai).toEqual({ apiKey: 'hush' });
    expect(
      [set, await cli.must('config'), await cli.must('config', '--json')].map(({ text }) => text).join(),
    ).not.toContain('hush');
  });
});

describe('`secret`', () => {
  test('stores what is piped in, lists it without its value, and removes it', async () => {
    const cli = coldCli();
    expect((await cli.must('secret')).text).toContain('no secret');
    const set = await cli.pipe(
      ' hush 1 \r\n',
      'secret',
      'set',
      'shop',
      'Shop.test/login',
      'localhost:3000',
      '--any-field',
      ...PATIENT,
    );
    const origins = ['https://shop.test', 'http://localhost:3000'];
    expect(JSON.parse(textOf(cli, 'secrets')).secrets).toEqual({
      shop: { value: ' hush 1 ', origins, anyField: true },
    });
    const listed = (await cli.must('secret')).text;
    expect(listed).toBe(`shop ${origins.join(' ')} (any field)\n`);
    expect(set.text + (await cli.must('secret', '--json')).text).not.toContain('hush');
    await cli.must('secret', 'remove', 'shop');
    expect([textOf(cli, 'secrets').includes('hush'), (await cli.run('secret', 'remove', 'shop')).exit]).toEqual([
      false,
      2,
    ]);
  });

  test.each([
    ['abc', 'shop', 'a.test'],
    ['hush\nhush', 'shop', 'a.test'],
    ['hush', '__proto__', 'a.test'],
    ['hush', 'shop', '*.a.test'],
    ['hush', 'shop', 'a.test', 'hush2'],
  ])('set refuses %j as %s for %s, and repeats none of it', async (value, ...operands) => {
    const cli = coldCli();
    const { exit, text } = await cli.pipe(value, 'secret', 'set', ...operands, ...PATIENT);
    expect([exit, text.includes('hush'), settingsIn(cli.home).secrets.read().secrets]).toEqual([2, false, {}]);
  });

  test.runIf(HAS_TERMINAL)('set asks at a terminal, unseen', async () => {
    const cli = coldCli();
    const { text } = await atTerminal(cli, ['secret', 'set', 'shop', 'a.test'], 'The value of shop', 'hush-hush\r');
    expect([text.includes('hush'), settingsIn(cli.home).secrets.read().secrets.shop.value]).toEqual([
      false,
      'hush-hush',
    ]);
  });
});

test('each file is private and has a version, and no writer loses the change of another', async () => {
  const cli = coldCli();
  store(cli.home, 'config', {});
  await Promise.all([
    cli.must('config', 'set', 'strict', 'true'),
    cli.must('approvals', 'revoke', '--all'),
    ...['a', 'b', 'c'].map((name) => cli.pipe('hush', 'secret', 'set', name, 'a.test', ...PATIENT)),
  ]);
  for (const name of ['config', 'secrets', 'approvals'])
    expect([statSync(pathOf(cli, name)).mode & 0o777, JSON.parse(textOf(cli, name)).version], name).toEqual([0o600, 1]);
  expect(Object.keys(settingsIn(cli.home).secrets.read().secrets).sort()).toEqual(['a', 'b', 'c']);
});
