// `workflow faults` on applications that others wrote. What it says is stored must be what the database holds.
import { afterEach, expect, test } from 'vitest';
import { django } from '../../fixtures/apps/django/app.js';
import { flaskAdmin } from '../../fixtures/apps/flask-admin/app.js';
import { pocketbase } from '../../fixtures/apps/pocketbase/app.js';
import { startApp } from '../../fixtures/apps/start.js';
import { createCli } from '../support/cli.js';
import { isQuick } from '../support/size.js';

const LONG_MS = 10 * 60_000;
const SAVE = 'role=button[name="Save"]';
const form = (path) => (origin) => [
  ['open', origin + path],
  ['fill', 'label=Name', 'Sample fern'],
  ['fill', 'label=Code', 'S-100'],
];

const CASES = [
  { app: django, steps: form('/admin/shop/plant/add/'), save: SAVE, findings: ['signed-out lost-input'] },
  { app: flaskAdmin, steps: form('/admin/plant/new/'), save: SAVE, findings: [] },
  {
    app: pocketbase,
    steps: (origin) => [
      ['open', `${origin}/_/#/collections?collection=plants`],
      ...pocketbase.create.steps(origin, 'Sample fern').slice(1),
    ],
    save: pocketbase.create.save,
    // With no unique code, nothing stops a second record.
    findings: ['refusal false-success', 'lost-answer duplicate'],
  },
];

let cli;
let running;
afterEach(async () => {
  await cli.close();
  await running?.close();
});

for (const { app, steps, save, findings } of CASES.slice(0, isQuick ? 1 : undefined)) {
  test(`${app.name}: each run's records are counted as the database has them`, { timeout: LONG_MS }, async () => {
    cli = createCli();
    running = await startApp(app);
    for (const step of [...(app.signIn?.(running.origin) ?? []), ...steps(running.origin)]) await cli.must(...step);
    await cli.must('click', save, '--expect-text', 'Sample fern');
    const code = app === pocketbase ? [] : ['--param', 'code=S-100'];
    await cli.must('workflow', 'save', 'add', '--param', 'name=Sample fern', ...code);

    const { stdout, text } = await cli.run('workflow', 'faults', 'add', '--yes', '--json');
    const report = JSON.parse(stdout.trim().split('\n').at(-1));
    const judged = report.trials.filter(({ status }) => status !== 'skipped');
    const inDatabase = ({ values }) => running.names().filter((name) => name === values?.name).length;
    expect(
      judged.map(({ fault, stored }) => [fault, stored]),
      text,
    ).toEqual(judged.map((trial) => [trial.fault, { records: inDatabase(trial), by: 'look' }]));
    expect(
      report.findings.map(({ fault, finding }) => `${fault} ${finding}`),
      text,
    ).toEqual(findings);

    // The session is still signed in.
    expect((await cli.run('workflow', 'run', 'add', '--samples')).exit).toBe(0);
  });
}
