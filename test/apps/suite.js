// Runs the table of cases on one application, in one signed-in browser.
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startApp } from '../../fixtures/apps/start.js';
import { useGuardedBrowser } from '../guardrails/support.js';
import { PATIENT } from '../support/cli.js';
import { isQuick } from '../support/size.js';
import { CASES } from './cases.js';

/** An expectation that never comes true may be waited for until the deadline, so such a case gets a short one. */
const timeoutFor = ({ verdicts }) => ['--timeout', verdicts.includes('verified') ? '30s' : '10s'];

/** The table's names once a job has stored one. A change is always of the first record. */
const AFTER = {
  create: (names, name) => [...names, name],
  change: (names, name) => names.with(0, name),
};

export function testWrites(app) {
  const browser = useGuardedBrowser();
  let running;

  async function perform(steps) {
    for (const step of steps) {
      const { exit, text } = await browser.run(...step, ...PATIENT);
      if (exit !== 0) throw new Error(`surefoot ${step.join(' ')} exited with ${exit}:\n${text}`);
    }
  }

  function undo(job, name, [first]) {
    if (job === 'create') running.sql(`delete from ${app.table} where name = ?`, name);
    else running.sql(`update ${app.table} set name = ? where name = ?`, first, name);
  }

  beforeAll(async () => {
    running = await startApp(app);
    await perform(app.signIn?.(running.origin) ?? []);
  });
  afterEach(() => running.disarm());
  afterAll(() => running?.close());

  test(`${app.name}: a dry run shows the typed value, and a read-only session shows the list; neither stores`, async () => {
    const before = running.names();
    const { steps, save } = app.create;
    await perform(steps(running.origin, 'Hazel'));
    expect((await browser.run('click', save, '--dry-run', ...PATIENT)).text).toMatch(
      app.isWriteFrame ? /would send/ : /would send .*Hazel/,
    );

    browser.configure({ readOnly: true });
    await perform([['open', 'about:blank'], ...app.change.steps(running.origin, 'Hazel').slice(0, 1)]);
    expect((await browser.run('snapshot', ...PATIENT)).text).toContain(before[0]);
    for (const step of app.change.steps(running.origin, 'Hazel').slice(1)) await browser.run(...step, ...PATIENT);
    expect([(await browser.run('click', app.change.save, ...PATIENT)).verdict, running.names()]).toEqual([
      'blocked',
      before,
    ]);
  });

  for (const [at, { title, job, fault, needs, isRefused, expects, ...wanted }] of CASES.entries()) {
    if (needs === 'http' && app.isWriteFrame) continue;
    // The headless shell cannot close its idle connections. test/writes/resend.test.js has Chrome.
    if (fault === 'reused' && isQuick) continue;

    test(`${app.name}: ${title} is ${wanted.verdicts.join(' or ')}`, async () => {
      // No name is part of another, and none changes when it is encoded. Every application refuses an underscore.
      const values = { typed: `Walnut${isRefused ? '_' : ''}${at + 10}`, altered: `Poplar${at + 10}` };
      const { steps, save, success } = app[job];
      const before = running.names();
      const trial = running.arm({
        fault,
        value: values.typed,
        alteredTo: values.altered,
        undo: () => undo(job, values.typed, before),
      });

      await perform(steps(running.origin, values.typed));
      const expectation = { message: [success, '--expect-stored'], 'bare message': [success] }[expects] ?? [
        values.typed,
      ];
      const { stdout, text } = await browser.run(
        'click',
        save,
        '--expect-text',
        ...expectation,
        '--json',
        ...timeoutFor(wanted),
      );

      expect.soft(trial.sent, `the write reached the proxy\n${text}`).toBeGreaterThan(0);
      expect.soft(trial.received, 'copies that the application got').toBe(wanted.received);
      const after = wanted.stores ? AFTER[job](before, values[wanted.stores]) : before;
      expect.soft(running.names(), 'the database').toEqual(after);

      const { snapshot, changes, ...said } = JSON.parse(stdout);
      expect(said.verdict, text).toBeOneOf(wanted.verdicts);
      if (wanted.proof) expect(said.proof, text).toBe(wanted.proof);
      // The page's own lines hold the complaint in any case, so they do not count as quoting it.
      if (isRefused) expect(JSON.stringify(said)).toContain(app.refusal);
    });
  }
}
