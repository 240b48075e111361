// Workflows, files and reports for batches that go through the built command line.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { PATIENT } from '../support/cli.js';

export const YES = ['--yes', ...PATIENT];

/** Adds a customer to the practice site. */
export function addCustomer({ origin }) {
  const open = { do: 'open', value: `${origin}/customers` };
  return {
    parameters: { name: {}, email: {}, limit: { type: 'number' } },
    steps: [
      open,
      { do: 'fill', on: 'label=Name', value: '{{name}}' },
      { do: 'fill', on: 'label=Email', value: '{{email}}' },
      { do: 'fill', on: 'label="Credit limit"', value: '{{limit}}' },
      { do: 'click', on: 'role=button[name="Save"]', expect: { text: ['{{email}}', '{{limit|1,234.00}}'] } },
    ],
    lookup: {
      steps: [
        open,
        { do: 'fill', on: 'label=Search', value: '{{email}}', expect: { element: 'role=row[name="{{email}}"]' } },
      ],
    },
  };
}

export const customer = (number) => ({
  name: `Customer ${number}`,
  email: `c${number}@batch.test`,
  limit: String(100_000 + number),
});

export const customers = (count) => Array.from({ length: count }, (_, at) => customer(at + 1));

/** How often each email was posted. The site refuses a second customer with one email, so its records would hide it. */
export function postsTo({ requests }) {
  const counts = {};
  for (const { method, path, body } of requests) {
    const { email } = method === 'POST' && path === '/api/customers' ? JSON.parse(body) : {};
    if (email) counts[email] = (counts[email] ?? 0) + 1;
  }
  return counts;
}

export const onceEach = (rows) => Object.fromEntries(rows.map(({ email }) => [email, 1]));

let batches = 0;

/** A workflow with a name of its own, and its file of rows. */
export function batchIn(cli, workflow, rows) {
  const name = `flow${++batches}`;
  const file = `${name}.csv`;
  const batch = {
    name,
    argv: ['batch', name, file],
    journalPath: join(cli.home, 'batches', `${name}.jsonl`),
    setWorkflow(workflow) {
      mkdirSync(join(cli.home, 'workflows'), { recursive: true, mode: 0o700 });
      writeFileSync(join(cli.home, 'workflows', `${name}.json`), JSON.stringify({ version: 1, ...workflow }));
    },
    setRows(rows) {
      const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(',')}\n`);
      writeFileSync(join(cli.folder, file), lines.join(''));
    },
    start: (...flags) => cli.start(...batch.argv, ...flags),
    run: (...flags) => batch.start(...flags).reply,
    reportText: (extension) => readFileSync(join(cli.folder, `${name}.report.${extension}`), 'utf8'),
    /** The report's rows, with `status` for `surefoot status`, and so on. */
    report: () =>
      parse(batch.reportText('csv'), {
        bom: true,
        columns: (header) => header.map((text) => text.replace('surefoot ', '')),
      }),
    statuses: () => batch.report().map(({ status }) => status),
  };
  batch.setWorkflow(workflow);
  batch.setRows(rows);
  return batch;
}

/**
 * A page that posts a name and shows it, with its workflow: a row in a fraction of the practice form's time. The server
 * answers a name such as `status=500` as that asks.
 */
export function namePage(site, button = 'Add') {
  const url = site.page(`<label>Name <input></label> <button>${button}</button> <p></p>
    <script>
      document.querySelector('button').onclick = async () => {
        const name = document.querySelector('input').value;
        const { ok } = await fetch(name.startsWith('drop') ? '/lab/drop' : '/lab/save?' + name, { method: 'POST', body: name });
        if (ok) document.querySelector('p').textContent = 'Done: ' + name;
      };
    </script>`);
  return {
    parameters: { name: {} },
    steps: [
      { do: 'open', value: url },
      { do: 'fill', on: 'label=Name', value: '{{name}}' },
      { do: 'click', on: 'button', expect: { text: 'Done: {{name}}' } },
    ],
  };
}

export const named = (...names) => names.map((name) => ({ name }));

export const namesPosted = ({ requests }) =>
  requests.filter(({ method, path }) => method === 'POST' && path.startsWith('/lab/')).map(({ body }) => body);

/** Leaves the first request that `matches` unanswered until `release`. */
export function hold(site, matches) {
  let release;
  const reached = new Promise((resolve) => {
    site.onRequest((request) => {
      if (release || !matches(request)) return undefined;
      resolve();
      return new Promise((resolve) => {
        release = resolve;
      });
    });
  });
  return { reached, release: () => release() };
}
