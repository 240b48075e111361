// A record is created and changed once in an application. Both exported tests must then pass twice under Playwright,
// signed in by themselves, and fail when the application answers as usual and keeps nothing.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startApp } from '../../fixtures/apps/start.js';
import { ANSWERED, impatient, runTests } from '../support/playwright.js';
import { isQuick } from '../support/size.js';
import { useFlows } from '../workflows/flows.js';

const SAMPLE = {
  name: 'Samplefern',
  code: 'S-100',
  inStock: true,
  seasons: ['Spring', 'Summer'],
  sownOn: '2026-03-14',
};
const CHANGED = { ...SAMPLE, name: 'Samplemoss', inStock: false, seasons: ['Summer', 'Winter'], sownOn: '2026-04-15' };
const ENV = { SECRET_PASSWORD: 'practice-only' };

export function testExport(app, { create, change, fill, atTime = '' }, { inQuickRun = false } = {}) {
  if (isQuick && !inQuickRun) return test.skip(`${app.name}: its exported tests are for a thorough run`);
  const flows = useFlows();
  let running;
  beforeAll(async () => {
    running = await startApp(app);
  });
  afterAll(() => running?.close());

  /** The test is given other seasons than the sample had. */
  async function exported(name, { open, save }, sample) {
    const sownOn = sample.sownOn + atTime;
    const steps = [
      ['open', 'about:blank'],
      ...open(running.origin, sample.code),
      ...fill({ ...sample, sownOn }, name === 'add'),
    ];
    for (const step of [...steps, ['click', save, '--expect-text', sample.name]]) await flows.must(...step);
    const { code, inStock, seasons } = sample;
    const values = { name: sample.name, code, in_stock: inStock ? 'yes' : 'no', seasons: seasons.join(', '), sownOn };
    await flows.save(values, '--replace', ...(app.signIn ? ['--sign-in', 'login'] : []));
    const { stdout } = await flows.cli.must(
      'workflow',
      'export',
      'flow',
      '--playwright',
      '--param',
      'seasons=Summer, Autumn',
    );
    return stdout;
  }

  async function failsIfDropped(name, source, value, undo) {
    const trial = running.arm({ fault: 'forged', value, undo });
    const sources = { [name]: isQuick ? impatient(source, ANSWERED) : source };
    expect((await runTests(sources, ENV))[name]).toMatch(/^not (stored|shown)$/);
    expect(trial.received).toBe(1);
    running.disarm();
  }

  test(`${app.name}: its exported tests pass, and fail if the write is dropped`, { timeout: 900_000 }, async () => {
    for (const step of app.signIn?.(running.origin) ?? []) await flows.must(...step);
    if (app.signIn) await flows.must('workflow', 'save', 'login');
    const add = await exported('add', create, SAMPLE);
    const stored = (sample, code) => ({
      ...sample,
      name: expect.stringMatching(`^${sample.name}[a-z]{6}$`),
      code,
      seasons: ['Summer', 'Autumn'],
    });
    expect(add).not.toContain('practice-only');
    expect(await runTests({ add, again: add }, ENV)).toEqual({ add: 'passed', again: 'passed' });
    const added = stored(SAMPLE, expect.stringMatching(/^S-100[A-Z]{6}$/));
    expect(running.plants().slice(3)).toEqual([SAMPLE, added, added]);

    const { table } = app;
    const removeLast = () => running.sql(`delete from ${table} where rowid = (select max(rowid) from ${table})`);
    await failsIfDropped('add', add, SAMPLE.name, removeLast);
    expect(running.plants()).toHaveLength(6);
    if (isQuick) return;

    // The search for the sample's code must find one record.
    running.sql(`update ${table} set code = 'T-' || rowid where code like 'S-100_%'`);
    const update = await exported('update', change, CHANGED);
    for (const _ of ['first', 'second']) {
      const before = running.plants()[3].name;
      expect(await runTests({ update }, ENV)).toEqual({ update: 'passed' });
      expect(running.plants()[3]).toEqual(stored(CHANGED, 'S-100'));
      expect(running.plants()[3].name).not.toBe(before);
    }
    const { name } = running.plants()[3];
    const putBack = () => running.sql(`update ${table} set name = ? where code = 'S-100'`, name);
    await failsIfDropped('update', update, CHANGED.name, putBack);
  });
}
