// Rows that are new to the journal and may be on the site, and parameters that have changed their names.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dueRows } from '../../src/batches/batch.ts';
import { Journal } from '../../src/batches/journal.ts';
import { planBatch } from '../../src/batches/plan.ts';
import { Secrets } from '../../src/guardrails/secrets.ts';
import { withParameters, workflowSchema } from '../../src/workflows/workflow.ts';

const WRITE = { method: 'POST', to: '/', ledTo: '/', proof: 'stored' };

const workflowWith = ({ name = 'name', sample, ...more } = {}) =>
  workflowSchema.parse({
    parameters: { [name]: { sample: 'Sample One' }, city: { sample: 'Oslo' } },
    steps: [
      { do: 'open', value: 'https://shop.test' },
      { do: 'fill', on: '#it', value: `{{${name}}} {{city}}`, sample },
    ],
    ...more,
  });

/** Each run sends the rows that are due, and gives their cells. */
function startBatch(key) {
  const past = { journal: new Journal({ append: async () => undefined }), identity: undefined };
  return async (lines, workflow = workflowWith(), header = 'name,city') => {
    const file = { name: 'rows.csv', bytes: new TextEncoder().encode([header, ...lines].join('\n')) };
    const plan = await planBatch({ name: 'add', workflow }, file, { key }, past, new Secrets({}));
    past.identity = plan.identity;
    const due = dueRows(plan);
    for (const { id: row, line, values, digest: cells } of due) {
      await past.journal.record({ type: 'intent', row, line, values, cells });
      await past.journal.record({ type: 'result', row, status: 'verified', evidence: [] });
    }
    return due.map(({ cells }) => cells.join());
  };
}

test.each([
  ['with all its values', undefined, 'sample one,Oslo', {}, false],
  ['with its key', 'name', 'Sample One,Lima', {}, false],
  ['with only some of its values', undefined, 'Sample One,Lima', {}, true],
  ['where it changed a record', 'name', 'Sample One,Lima', { sample: { ...WRITE, edits: true } }, true],
  ['where it only read', 'name', 'Sample One,Oslo', { onlyReads: true }, true],
])('the sample row %s', async (_, key, row, terms, isSent) => {
  expect(await startBatch(key)(['Ann Ash,Rome', row], workflowWith(terms))).toEqual([
    'Ann Ash,Rome',
    ...(isSent ? [row] : []),
  ]);
});

const SENT = ['Ann Ash,Rome', 'Bo Birch,Rome', 'Cy Cedar,Lima'];

test.each([
  ['one of its cells', ['Cy Cedar,Lima', 'Ann Ash,Rome', 'Di Dahl,Kyiv', 'Bo Birch,Quito'], ['Di Dahl,Kyiv']],
  ['its spelling', ['Di Dahl,Kyiv', 'Bo Birsch,Roma'], ['Di Dahl,Kyiv']],
  [
    'all of it, between the same neighbours',
    ['Ann Ash,Rome', 'Ed Elm,Bern', 'Cy Cedar,Lima', 'Di Dahl,Kyiv'],
    ['Di Dahl,Kyiv'],
  ],
  ['nothing, in a file of other rows', ['Di Dahl,Rome', 'Ed Elm,Bern'], ['Di Dahl,Rome', 'Ed Elm,Bern']],
])('without a key, a sent row is not sent again after an edit of %s', async (_, lines, due) => {
  const run = startBatch();
  await run(SENT);
  expect(await run(lines)).toEqual(due);
});

test('no edit of one cell sends a row again, however the file is sorted', async () => {
  const text = fc.stringMatching(/^[A-Z][a-z]{4,9}$/);
  const rows = fc.uniqueArray(text, { minLength: 5, maxLength: 21 });
  await fc.assert(
    fc.asyncProperty(rows, fc.nat(), async ([edit, ...texts], at) => {
      const cells = texts.slice(0, texts.length - (texts.length % 2));
      const linesOf = (all) => all.flatMap((each, place) => (place % 2 ? [] : `${each},${all[place + 1]}`));
      const run = startBatch();
      await run(linesOf(cells));
      expect(await run(linesOf(cells.with(at % cells.length, edit)).toSorted())).toEqual([]);
    }),
    { seed: 15, numRuns: 40 },
  );
});

test.each([undefined, 'city'])('a renamed parameter strands no batch, with the key %s', async (key) => {
  const run = startBatch(key);
  await run(['Ann Ash,Rome']);
  const inPanel = withParameters(workflowWith(), {
    name: { name: 'who', type: 'text' },
    city: { name: 'town', type: 'text' },
  });
  expect(await run(['Ann Ash,Rome', 'Bo Birch,Lima'], workflowWith({ name: 'person' }))).toEqual(['Bo Birch,Lima']);
  expect(await run(['Rome,Ann Ash', 'Lima,Bo Birch', 'Kyiv,Cy Cedar'], inPanel, 'city,name')).toEqual([
    'Kyiv,Cy Cedar',
  ]);
});
