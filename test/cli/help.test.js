import { existsSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { version } from '../../package.json';
import { COMMANDS } from '../../src/commands/index.ts';
import { createCli } from '../support/cli.js';

const cli = createCli();
afterAll(() => cli.close());

test('--help lists every command and every verdict', async () => {
  const { exit, stdout } = await cli.run('--help');
  expect(exit).toBe(0);
  const verdicts = ['verified', 'changed', 'no-change', 'unmet', 'blocked', 'unknown'];
  for (const word of [...COMMANDS.map(({ name }) => name), ...verdicts]) expect(stdout).toContain(`\n  ${word} `);
});

test.each(COMMANDS)('$name --help shows its form and its flags, and runs nothing', async (command) => {
  const reply = await cli.run(...command.name.split(' '), '--help');
  expect(reply).toMatchObject({ exit: 0, stderr: '' });
  expect(reply.stdout).toContain([command.name, ...command.operands].join(' '));
  for (const { name, unlisted = false } of command.flags)
    expect(reply.stdout.includes(`  --${name} `), name).toBe(!unlisted);
  expect(existsSync(cli.home)).toBe(false);
});

test('help NAME is the same as NAME --help', async () => {
  expect((await cli.run('help', 'navigate')).text).toMatch(/navigate URL .* open/);
  expect((await cli.run('help', 'fill')).text).toBe((await cli.run('fill', '--help')).text);
});

test("--version is the package's", async () => {
  expect(await cli.run('--version')).toMatchObject({ exit: 0, text: `${version}\n` });
});
