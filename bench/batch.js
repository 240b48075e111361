// What a verified row costs, beside a hand-written Playwright script that does and checks the same.
import { deepStrictEqual } from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromePath } from '../test/support/cli.js';
import { repeat, timed } from './measure.js';

const ROUNDS = { runs: Number(process.env.BENCH_ROUNDS ?? 9), warmUp: 1 };
const ROWS = Number(process.env.BENCH_ROWS ?? 20);
const PLANS = ['Team', 'Enterprise', 'Starter'];

const money = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' }).format;

function customer(round, n) {
  return { name: `Customer ${round}-${n}`, email: `c${round}-${n}@example.test`, plan: PLANS[n % 3], limit: 1000 + n };
}

async function saveWorkflow(cli, site) {
  const sample = customer('sample', 0);
  const { name, email, plan, limit } = sample;
  await cli.must('open', `${site.origin}/customers`);
  await cli.must('fill', 'label=Name', name);
  await cli.must('fill', 'label=Email', email);
  await cli.must('select', 'label=Plan', plan);
  await cli.must('fill', 'label=Credit limit', String(limit));
  await cli.must('click', 'text="Save"', '--expect-text', email, '--expect-text', money(limit));
  await cli.must('workflow', 'save', 'add', ...Object.entries(sample).flatMap((pair) => ['--param', pair.join('=')]));
}

/** From the first row's intent to the last one's result, as the journal has them. Neither side's start is counted. */
async function bySurefoot(cli, rows, round) {
  const journal = `round-${round}`;
  writeFileSync(join(cli.folder, 'rows.csv'), [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n'));
  await cli.must('batch', 'add', 'rows.csv', '--key', 'email', '--journal', journal, '--no-reconcile', '--yes');
  const lines = readFileSync(join(cli.home, 'batches', `${journal}.jsonl`), 'utf8');
  const entries = lines
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const results = entries.filter(({ type, status }) => type === 'result' && status === 'verified');
  if (results.length !== rows.length) throw new Error(`Only ${results.length} rows were verified.`);
  return { ms: Date.parse(results.at(-1).time) - Date.parse(entries.find(({ type }) => type === 'intent').time) };
}

async function byPlaywright(page, site, rows) {
  const form = page.getByRole('form', { name: 'New customer' });
  for (const { name, email, plan, limit } of rows) {
    await page.goto(`${site.origin}/customers`);
    const fill = async (label, value) => {
      await form.getByLabel(label).fill(value);
      deepStrictEqual(await form.getByLabel(label).inputValue(), value);
    };
    await fill('Name', name);
    await fill('Email', email);
    deepStrictEqual(await form.getByLabel('Plan').selectOption(plan), [plan]);
    await fill('Credit limit', String(limit));
    const saving = page.waitForResponse((response) => response.request().method() === 'POST');
    const reading = page.waitForResponse(
      async (response) => response.request().method() === 'GET' && (await response.text()).includes(email),
    );
    await form.getByRole('button', { name: 'Save' }).click();
    if (!(await saving).ok()) throw new Error(`${name} was not saved.`);
    await reading;
    await page.getByText(email).waitFor();
    await page.getByText(money(limit)).waitFor();
  }
}

export async function batchTimes(cli, site) {
  await saveWorkflow(cli, site);
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({
    executablePath: chromePath(),
    args: ['--disable-background-networking', '--disable-component-update'],
  });
  try {
    const page = await browser.newPage();
    const sides = [
      ['ours', (rows, round) => bySurefoot(cli, rows, round)],
      ['theirs', (rows) => timed(() => byPlaywright(page, site, rows))],
    ];
    const rounds = await repeat(ROUNDS, async (round) => {
      const rows = Array.from({ length: ROWS }, (_, n) => customer(round, n));
      const times = {};
      for (const [side, send] of round % 2 ? sides.toReversed() : sides) {
        site.reset();
        const seeded = site.records.customers.length;
        times[side] = (await send(rows, round)).ms / ROWS;
        const stored = site.records.customers.slice(seeded);
        deepStrictEqual(
          stored.map(({ name, email, plan, creditLimit }) => ({ name, email, plan, limit: creditLimit })),
          rows,
        );
      }
      return times;
    });
    const ratios = rounds.map(({ ours, theirs }) => ours / theirs);
    return [
      { name: 'a verified row of a batch', unit: 'ms', samples: rounds.map(({ ours }) => ours) },
      { name: 'the same row by playwright-core', unit: 'ms', samples: rounds.map(({ theirs }) => theirs) },
      { name: 'a row, against playwright-core', unit: '×', samples: ratios },
    ];
  } finally {
    await browser.close();
  }
}
