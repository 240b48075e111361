import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';
import { coldCli } from './hooks.js';
import { processesOf } from './processes.js';

const skillIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
const SKILL = skillIn(join(ROOT, 'skills', 'surefoot'));

/** A user whose home holds these folders. `at` gives a path from the current folder. */
function userWith(...folders) {
  const cli = coldCli();
  const at = (path) => join(cli.folder, path);
  cli.env.HOME = at('user');
  for (const folder of ['', ...folders]) mkdirSync(join(cli.env.HOME, folder), { recursive: true });
  return { cli, at };
}

test('it installs for the agents that are found, and starts no daemon', async () => {
  const { cli, at } = userWith('.claude', '.codex');
  const { folders } = JSON.parse((await cli.must('skill', 'install', '--json')).stdout);
  const bothIn = (place) => [`${place}/surefoot`, `${place}/surefoot-coding`].map(at);
  expect(folders).toEqual(['user/.claude/skills', 'user/.agents/skills'].flatMap(bothIn));
  const coding = skillIn(join(ROOT, 'skills', 'surefoot-coding'));
  expect(folders.map(skillIn)).toEqual([SKILL, coding, SKILL, coding]);
  expect(processesOf(cli)).toEqual([]);
});

test.each([
  [['opencode'], 'user/.config/opencode/skills'],
  [['copilot', '--project'], '.github/skills'],
  [['--dir', 'my skills'], 'my skills'],
])('skill install %j goes to %s alone', async (argv, place) => {
  const { cli, at } = userWith('.claude');
  await cli.must('skill', 'install', ...argv);
  expect(skillIn(at(`${place}/surefoot`))).toEqual(SKILL);
  expect(existsSync(at('user/.claude/skills'))).toBe(false);
});

test('a file that was edited is set aside, and one that is the same is not', async () => {
  const { cli, at } = userWith();
  await cli.must('skill', 'install', '--dir', '.');
  writeFileSync(at('surefoot/SKILL.md'), 'My notes');
  expect((await cli.must('skill', 'install', '--dir', '.')).text).toContain('SKILL.md.old');
  await cli.must('skill', 'install', '--dir', '.');
  expect(skillIn(at('surefoot'))).toEqual({ ...SKILL, 'SKILL.md.old': 'My notes' });
});

test.each([
  [[], /found no coding agent/],
  [['clod'], /must be one of claude/],
  [['--dir', 'file'], /not a folder\nGive another --dir/],
])('skill install %j says what is wrong', async (argv, pattern) => {
  const { cli, at } = userWith();
  writeFileSync(at('file'), '');
  const { exit, stderr } = await cli.run('skill', 'install', ...argv);
  expect(stderr).toMatch(pattern);
  expect(exit).not.toBe(0);
});

test('SKILL.md starts with the front matter that agents look for', () => {
  expect(SKILL['SKILL.md']).toMatch(/^---\s+name: surefoot\ndescription: .{1,1024}\n---\n/);
});
