import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { coldCli, useSite, useWarmCli } from '../cli/hooks.js';
import { processesOf } from '../cli/processes.js';
import { PATIENT, ROOT, startProcess, until } from '../support/cli.js';
import { batchIn, named, namePage, namesPosted, YES } from './support.js';

const site = await useSite();
const cli = useWarmCli(site.origin);
const ticketIn = ({ text }) => /confirm (b[\da-f]{8})/.exec(text)[1];

async function answerAtTerminal(answer, ...argv) {
  const line = [process.execPath, join(ROOT, 'dist', 'cli.cjs'), ...argv].map((word) => `'${word}'`).join(' ');
  const options = { cwd: cli.folder, env: cli.env, stdio: 'pipe' };
  const { child, output, reply } = startProcess(['script', '-qefc', `exec ${line}`, '/dev/null'], options);
  await until('it asks', () => output.stdout.includes('Approve?'));
  child.stdin.write(`${answer}\r`);
  return reply;
}

function requireHuman() {
  const path = join(cli.home, 'config.json');
  writeFileSync(path, JSON.stringify({ version: 1, approval: 'human' }));
  onTestFinished(() => rmSync(path));
}

test('--check, and a batch that waits for approval, touch no page and start no browser', async () => {
  const cold = coldCli();
  const batch = batchIn(cold, namePage(site), named('Ada', 'Bo'));
  const checked = await batch.run('--check', '--json');
  expect([checked.exit, JSON.parse(checked.stdout)]).toMatchObject([0, { rows: 2, due: 2 }]);
  expect(existsSync(batch.journalPath)).toBe(false);
  expect((await batch.run()).exit).toBe(3);
  expect([site.requests, processesOf(cold), readdirSync(cold.folder).sort()]).toEqual([
    [],
    [],
    [batch.argv[2], 'home'],
  ]);
});

test('a ticket names the workflow, the site and the rows, and works once', async () => {
  const batch = batchIn(cli, namePage(site, 'Delete'), named('Ada', 'Bo'));
  const asked = await batch.run(...PATIENT);
  expect(asked.text).toContain(`the workflow ${batch.name} would run on ${site.origin} for 2 rows`);
  expect(namesPosted(site)).toEqual([]);
  expect((await cli.run('confirm', ticketIn(asked))).exit).toBe(0);
  expect((await cli.run('confirm', ticketIn(asked))).text).toContain('was used already');
  expect(namesPosted(site)).toEqual(['Ada', 'Bo']);
});

test.each([
  ['file', (batch) => batch.setRows(named('Eve'))],
  ['workflow', (batch) => batch.setWorkflow(namePage(site, 'Delete'))],
])('a ticket is refused once the %s has changed', async (_, change) => {
  const batch = batchIn(cli, namePage(site), named('Ada'));
  const ticket = ticketIn(await batch.run());
  change(batch);
  const reply = await cli.run('confirm', ticket);
  expect([reply.exit, reply.text]).toEqual([1, expect.stringContaining('changed since the ticket was issued')]);
  expect(site.requests).toEqual([]);
});

test.each(['Delete', 'Send'])("--yes covers %s on the workflow's site, and on no other", async (button) => {
  const workflow = namePage(site, button);
  expect((await batchIn(cli, workflow, named('Ada')).run(...YES)).exit).toBe(0);

  const elsewhere = workflow.steps[0].value.replace(site.origin, site.otherOrigin);
  const sentOn = { do: 'open', value: `${site.origin}/lab/go?location=${encodeURIComponent(elsewhere)}` };
  const batch = batchIn(cli, { ...workflow, steps: workflow.steps.with(0, sentOn) }, named('Bo'));
  await batch.run(...YES);
  expect(batch.report()).toMatchObject([{ status: 'failed', evidence: expect.stringContaining('needs approval') }]);
  expect(namesPosted(site)).toEqual(['Ada']);
});

test('under `approval: human`, neither --yes nor a ticket will do', async () => {
  requireHuman();
  const asked = await batchIn(cli, namePage(site), named('Ada')).run(...YES);
  const confirmed = await cli.run('confirm', ticketIn(asked));
  expect([asked.exit, confirmed.exit, site.requests]).toEqual([3, 3, []]);
});

// The flags of `script` are those of util-linux.
describe.runIf(process.platform === 'linux')('at a terminal', () => {
  test('Enter declines, and y approves', async () => {
    const { argv } = batchIn(cli, namePage(site), named('Ada'));
    expect((await answerAtTerminal('', ...argv)).text).toContain('you did not approve');
    expect(site.requests).toEqual([]);
    expect((await answerAtTerminal('y', ...argv, ...PATIENT)).exit).toBe(0);
    expect(namesPosted(site)).toEqual(['Ada']);
  });

  test("a person's one answer covers every Delete under `approval: human`", async () => {
    requireHuman();
    const asked = await batchIn(cli, namePage(site, 'Delete'), named('Ada', 'Bo')).run(...PATIENT);
    expect((await answerAtTerminal('y', 'confirm', ticketIn(asked))).exit).toBe(0);
    expect(namesPosted(site)).toEqual(['Ada', 'Bo']);
  });
});
