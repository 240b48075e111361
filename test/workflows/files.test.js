// Workflow files, as they are stored and as people edit them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workflowsIn } from '../../src/hosts/node/workflows.ts';
import { parseWorkflow } from '../../src/workflows/file.ts';
import { useFlows } from './flows.js';

const flows = useFlows();
const { browser, cli } = flows;
const SAMPLE = readFileSync(new URL('samples/workflow-v1.json', import.meta.url), 'utf8');

test('a file of version 1 is imported and runs', async () => {
  writeFileSync(join(cli.folder, 'flow.json'), SAMPLE.replaceAll('http://localhost:4173', browser.site.origin));
  await cli.must('workflow', 'import', 'flow.json');
  const row = { name: 'Bo B', email: 'bo@example.test', limit: '1200.5', since: '2030-01-02', team: 'yes' };
  await flows.verifies(row);
  await flows.verifies({ ...row, email: 'cy@example.test', team: 'No' });
  expect(browser.site.records.customers.slice(3)).toMatchObject([
    { name: 'Bo B', company: '{{since}} 2 Jan 2030', plan: 'Team', creditLimit: 1200.5 },
    { email: 'cy@example.test', plan: 'Starter' },
  ]);
  expect((await flows.run(row, '--lookup')).exit).toBe(0);

  const { name, email } = row;
  expect((await flows.run({ name, email }, '--lookup')).exit).toBe(0);
  expect(await flows.run({ name }, '--lookup')).toMatchObject({
    exit: 2,
    text: expect.stringMatching(/needs a value for email$/m),
  });
});

test('imports, lists, shows, exports and removes', async () => {
  const workflow = (...argv) => cli.run('workflow', ...argv);
  writeFileSync(join(cli.folder, 'in.json'), `\ufeff// Ours\r\n${SAMPLE.replaceAll('\n', '\r\n')}`);
  expect((await workflow('import', 'in.json', 'add')).exit).toBe(0);
  expect((await workflow('import', 'in.json', 'add')).text).toContain('already');
  expect((await workflow('import', 'in.json', 'add', '--replace')).exit).toBe(0);
  flows.store('broken', { steps: [] });
  expect((await workflow()).text).toMatch(
    /^add\(name, .*\): 7 steps on http:\/\/localhost:4173, with a lookup\nbroken: /,
  );
  expect((await workflow('show', 'add')).text).toContain('5. select label="Plan" "Team" (if {{team}})');

  const { stdout } = await workflow('export', 'add');
  expect(JSON.parse(stdout)).toEqual(JSON.parse(SAMPLE));
  await workflow('export', 'add', '--output', 'out.json');
  expect(readFileSync(join(cli.folder, 'out.json'), 'utf8').trim()).toBe(stdout.trim());
  expect((await workflow('rm', 'ad')).text).toContain('did you mean add?');
  await workflow('rm', 'add');
  expect(await workflowsIn(browser.home).names()).toEqual(['broken']);
});

test.each([
  ['"version": 1', '"version": 2', 'is not 1'],
  ['"{{name}}"', '"{{nmae}}"', 'uses "nmae"'],
  ['"{{name}}"', '"{{name}"', 'not closed'],
  ['1,234.00', '#,##0', 'has no form'],
  ['"label=\\"Name\\""', '"@e12"', 'has a ref'],
  ['"label=\\"Name\\""', '"role=textbox[label=x]"', 'is not a target'],
  ['"on": "label=\\"Name\\"", ', '', 'fill needs TARGET'],
  ['"do": "open",', '"do": "open", "if": "{{team}}",', 'must be an "open"'],
  ['[in=\\"{{email}}\\"]', '', 'an expectation that holds a parameter'],
  ['["http://localhost:4173"]', '["localhost:4173"]', 'must be an origin'],
])('refuses %s edited to %s', (from, to, told) => {
  expect(() => parseWorkflow(SAMPLE.replace(from, to), 'edited.json')).toThrow(told);
});
