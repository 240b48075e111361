import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { entriesOf, parseSkillFile, toolIdOf } from '../../src/agent/skill-file.ts';
import { lay } from '../coding/support.js';
import { useProcesses } from './process.js';
import { call } from './support.js';

const it = useProcesses();
const skill = (front, body) => `---\n${front}\n---\n${body}`;
const load = (name, file) => call('skill_load', { name, file });
const toolsIn = ({ tools }) => tools.map((tool) => tool.function?.name ?? tool.name);
const systemOf = ({ messages }) => messages[0].content;

beforeAll(() => {
  lay(join(it.cli.home, 'skills'), {
    'audit/SKILL.md': skill(
      'description: Audits: all kinds\nallowed-tools: page_read, tab.eval coding.read Read',
      'AUDIT STEPS',
    ),
    'audit/references/rules.md': 'AUDIT RULES',
    'audit/key.md': { link: '../../config.json' },
    'other/SKILL.md': skill('description: From elsewhere\nallowed-tools: Bash(git add:*) Read', 'OTHER STEPS'),
  });
  lay(it.cli.folder, { '.agents/skills/local/SKILL.md': skill('description: In the workspace', 'LOCAL STEPS') });
});

test('a skill is listed, loaded on demand with its files, and narrows the tools until another takes its place', async () => {
  const flags = it.saying(
    load('audit'),
    call('page_act', { actions: [{ do: 'open', value: it.site.origin }] }),
    load('audit', 'references/rules.md'),
    load('audit', 'key.md'),
    load('other'),
    load(),
  );
  await it.cli.run('run', 'Do an audit', ...flags);
  const { requests } = it.model;
  const resultOf = (step) => requests[step].messages.at(-1).content;
  expect(systemOf(requests[0])).toContain('- audit: Audits: all kinds');
  expect(systemOf(requests[0])).not.toMatch(/STEPS|local|surefoot-coding/);
  expect(systemOf(requests[1])).toMatch(/references\/rules.md.*AUDIT STEPS/s);
  expect(toolsIn(requests[1])).toEqual(['page_read', 'page_eval', 'skill_load', 'give_up']);
  expect([resultOf(2), it.site.requests]).toEqual([expect.stringContaining('you have no tool "page_act"'), []]);
  expect(resultOf(3)).toMatch(/^audit is loaded.*\nAUDIT RULES/);
  expect(resultOf(4)).toContain('lists no file');
  expect(systemOf(requests[5]).match(/\w+ STEPS/g)).toEqual(['OTHER STEPS']);
  expect(toolsIn(requests[5])).toEqual(toolsIn(requests[0]));
  expect(systemOf(requests[6])).toBe(systemOf(requests[0]));
});

test("with the coding pack, ours and the workspace's are there too, and ours names only tools that exist", async () => {
  await it.cli.run('run', 'Code', '--packs', 'coding,debug', ...it.saying(load('surefoot-coding')));
  const [first, second] = it.model.requests;
  expect(systemOf(first)).toMatch(/- surefoot-coding: .*- local: In the workspace/s);
  expect(systemOf(second)).toMatch(/## A new plugin.*Leave running a deploy script/s);
  expect(toolsIn(first)).toEqual(expect.arrayContaining(systemOf(second).match(/\b(coding|plugin|page)_\w+/g)));
});

test('the parser gives each field its line, and says where the front matter is broken', () => {
  expect(parseSkillFile('\ufeff---\r\nname: a\r\n\r\ntier: 1\r\n---\r\nText')).toEqual({
    hasFrontMatter: true,
    fields: { name: 'a', tier: 1 },
    lines: { name: 2, tier: 4 },
    body: 'Text',
  });
  expect(parseSkillFile('---\n---\nText\n---\nMore')).toMatchObject({ fields: {}, body: 'Text\n---\nMore' });
  expect(parseSkillFile(skill('name: a\nname: b', '')).error).toMatchObject({ line: 3, isMended: false });
  expect(entriesOf('coding.mvnBuild,tab.console').map(toolIdOf)).toEqual(['coding_mvnBuild', 'page_console']);
});
