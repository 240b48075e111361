// Untidy rows are created and then updated in one application, with a kill and a 502 on the way. The report must
// agree with the database.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startApp } from '../../fixtures/apps/start.js';
import { createCli, until } from '../support/cli.js';
import { isQuick } from '../support/size.js';

const ROWS = isQuick ? 8 : 40;
const LONG_MS = 15 * 60_000;
const SEASONS = ['Spring', 'Summer', 'Autumn', 'Winter'];
const WORDS = { true: ['ja', 'WAHR', 'x', 'Yes'], false: ['nein', 'FALSCH', '', '0'] };
/** Accents, marks that part cells or end quotes, a name inside another, and words of the applications' menus. */
const NAMES = ['Édelweiß', '银杏', 'Rose; "Queen"', "Lady's mantle", 'Ash', 'Ash tree', 'Plants', 'Home', 'Logs'];
const [TAKEN, INVALID, KILLED, GATEWAY] = isQuick ? [6, 4, 1, 3] : [11, 13, 19, 29];
const DONE = ['verified', 'found'];

const SAMPLE = {
  name: 'Sample fern',
  code: 'S-100',
  inStock: true,
  seasons: ['Spring', 'Summer'],
  sownOn: '2026-03-14',
};
const CHANGED = {
  name: 'Sample moss',
  code: 'S-100',
  inStock: false,
  seasons: ['Summer', 'Winter'],
  sownOn: '2026-04-15',
};

function plant(at, round) {
  const turn = at + round;
  // The proxy knows a write by a name that no encoding changes.
  const untidy = at === KILLED || at === GATEWAY ? undefined : NAMES[at - round];
  return {
    name: untidy ?? `${round === 0 ? 'Shrub' : 'Bush'}${100 + at}`,
    code: `K-${100 + at}`,
    inStock: turn % 3 === 0,
    seasons: SEASONS.filter((_, season) => (turn % 7) & (1 << (season % 3))),
    sownOn: turn % 5 === 0 ? null : `2026-05-${13 + (turn % 15)}`,
  };
}

/** `create` and `change` lead to a form and name its button. `atTime` is for a site whose dates have one. */
export function testBatches(app, { create, change, fill, atTime = '' }) {
  let running;
  const cli = createCli();

  beforeAll(async () => {
    running = await startApp(app);
    for (const step of app.signIn?.(running.origin) ?? []) await cli.must(...step);
  });
  afterAll(async () => {
    await cli.close();
    await running?.close();
  });

  async function learn(name, { open, save }, sample) {
    const { code, inStock, seasons } = sample;
    const sownOn = sample.sownOn + atTime;
    const steps = [
      ['open', 'about:blank'],
      ...open(running.origin, code),
      ...fill({ ...sample, sownOn }, name === 'add'),
    ];
    for (const step of [...steps, ['click', save, '--expect-text', sample.name]]) await cli.must(...step);
    const values = {
      name: sample.name,
      code,
      in_stock: inStock ? 'yes' : 'no',
      seasons: seasons.join(', '),
      sown_on: sownOn,
    };
    await cli.must('workflow', 'save', name, ...Object.entries(values).flatMap((pair) => ['--param', pair.join('=')]));
  }

  /** As a German Excel saves it. */
  function writeSheet(file, plants) {
    const cellsOf = ({ name, code, inStock, seasons, sownOn }, at) => [
      `"${name.replaceAll('"', '""')}"`,
      code,
      WORDS[inStock][at % 4],
      seasons.join(', '),
      sownOn ? sownOn.split('-').reverse().join('.') + atTime.slice(0, 6) : '',
    ];
    const lines = [['Name', 'Code', 'In stock', 'Seasons', 'Sown on'], ...plants.map(cellsOf)];
    writeFileSync(join(cli.folder, file), `\ufeff${lines.map((cells) => `${cells.join(';')}\r\n`).join('')}`);
  }

  /** The process dies while one row's write is on its way, and a later one is answered 502 after its commit. */
  async function runUnderFaults(name, plants, ...flags) {
    writeSheet(`${name}.csv`, plants);
    const argv = ['batch', name, `${name}.csv`, '--yes', '--timeout', '30s', '--max-failures', '3', ...flags];
    const killed = running.arm({ fault: 'slow', value: plants[KILLED].name });
    const first = cli.start(...argv);
    let hasEnded = false;
    first.reply.then(() => (hasEnded = true));
    await expect.poll(() => killed.sent > 0 || hasEnded, { timeout: LONG_MS }).toBe(true);
    expect(hasEnded, first.output.stdout + first.output.stderr).toBe(false);
    first.child.kill('SIGKILL');
    await until('the write has arrived', () => running.plants().some(({ name }) => name === plants[KILLED].name));

    const gateway = running.arm({ fault: 'error-after', value: plants[GATEWAY].name });
    const { text } = await cli.run(...argv);
    expect([killed.received, gateway.received], text).toEqual([1, 1]);
    const report = parse(readFileSync(join(cli.folder, `${name}.report.csv`)), {
      bom: true,
      columns: true,
      delimiter: [';', ','],
    });
    return report.map((row) => ({ status: row['surefoot status'], evidence: row['surefoot evidence'] }));
  }

  function expectAgreement(report, refused, stored) {
    const wrong = report.flatMap(({ status, evidence }, at) =>
      (at in refused ? status === 'failed' && refused[at].test(evidence) : DONE.includes(status))
        ? []
        : { at, status, evidence },
    );
    expect.soft(wrong).toEqual([]);
    expect(running.plants().slice(3)).toEqual(stored);
  }

  const created = Array.from({ length: ROWS - 1 }, (_, at) => plant(at, 0));
  created[TAKEN].code = created[2].code;
  created[INVALID].name = 'Not_a_label';
  const kept = created.filter((_, at) => at !== TAKEN && at !== INVALID);
  const refusal = new RegExp(app.refusal);

  test(`${app.name}: ${ROWS} rows are created, each once, and the report agrees`, { timeout: LONG_MS }, async () => {
    await learn('add', create, SAMPLE);
    const report = await runUnderFaults('add', [...created, SAMPLE]);
    expectAgreement(report, { [TAKEN]: /already exists|unique/i, [INVALID]: refusal }, [SAMPLE, ...kept]);
  });

  test(`${app.name}: they are updated, each in its own record`, { timeout: LONG_MS }, async () => {
    await learn('update', change, CHANGED);
    const updates = kept.map(({ code }, at) => ({ ...plant(at, 1), code }));
    updates[INVALID].name = 'Nor_this';
    const last = { ...SAMPLE, name: 'Sample reed' };
    const report = await runUnderFaults('update', [...updates, last], '--key', 'code');
    expectAgreement(report, { [INVALID]: refusal }, [last, ...updates.with(INVALID, kept[INVALID])]);
  });
}
