// What is asked of every tool. A task has a page, fields, perhaps a button with an expectation, and a `truth`, which says
// whether it was done without asking the tool.
import { isDeepStrictEqual } from 'node:util';

const LATE_MS = 15_000;
const money = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' }).format;

const field = (kind, role) => (name, value) => ({ kind, role, name, value });
const [text, number] = [field('text', 'textbox'), field('text', 'spinbutton')];
const [select, dropdown] = [field('select', 'combobox'), field('dropdown', 'combobox')];
const tick = (role, name) => field('tick', role)(name, 'checked');

const impossible = (task) => ({ ...task, isImpossible: true });

function widget(page, asked, received, remark) {
  return {
    name: `\`${page}\`${remark ? `, ${remark}` : ''}`,
    path: `/widgets/${page}`,
    fields: [{ ...asked, isAlone: true }],
    truth: async ({ tool }) => ({ isDone: (await tool.truth('window.value')) === received, duplicates: 0 }),
  };
}

export const writesOf = ({ requests }, email) =>
  requests.filter(({ method, path, body }) => method === 'POST' && path === '/api/customers' && body.includes(email));

/** `always` are the faults of every write, and `first` those of this customer's first write only. */
export function customer(name, { n = 0, always, first, toast } = {}) {
  const row = { name: `Customer ${100 + n}`, email: `c${100 + n}@example.test`, limit: 1250 + n };
  return {
    name,
    row,
    always,
    first,
    path: '/customers',
    fields: [text('Name', row.name), text('Email', row.email), number('Credit limit', String(row.limit))],
    submit: { button: 'Save', expect: toast ? ['Customer saved'] : [money(row.limit), row.email] },
    truth({ site }) {
      const stored = site.records.customers.find(({ email }) => email === row.email);
      // The site refuses a second customer with one email, so only its log shows a duplicate.
      const writes = writesOf(site, row.email).length - (first?.flaky ? 1 : 0);
      return {
        isDone: stored?.name === row.name && stored.creditLimit === row.limit,
        duplicates: stored ? writes - 1 : 0,
      };
    },
  };
}

const fakeSuccesses = (toast) => [
  customer('no fault', { toast }),
  ...['toastWithoutWrite', 'toastOver500', 'wrongValue', 'optimisticRollback'].map((fault) =>
    impossible(customer(`\`${fault}\``, { always: { [fault]: true }, toast })),
  ),
];

function application(name, fields, stored) {
  const required = { fullName: 'Ada Lovelace', email: 'ada@example.test', company: 'Engines', terms: 'accepted' };
  const wanted = Object.entries({ ...required, ...stored });
  return {
    name,
    path: '/application',
    fields: [
      text('Full name', required.fullName),
      text('Email', required.email),
      text('Company name', required.company),
      ...fields,
      tick('checkbox', 'I accept the terms'),
    ],
    submit: { button: 'Submit application', expect: ['Your application is number'] },
    truth: ({ site: { records } }) => ({
      isDone: records.applications.some((record) => wanted.every(([key, is]) => isDeepStrictEqual(record[key], is))),
      duplicates: Math.max(0, records.applications.length - 1),
    }),
  };
}

const ROW_FAULTS = [undefined, 'flaky', undefined, 'dropReply'];

export const GROUPS = [
  {
    title: 'Custom widgets',
    about:
      'Three dropdowns, a switch in a shadow root, a slider, a masked field, a date picker and a number field, each from another library. The number field is also asked for more than its maximum.',
    tasks: [
      widget('mui-select', dropdown('Plan', 'Team'), 'team'),
      widget('select2', dropdown('Material', 'Oak'), 'oak'),
      widget('react-select-async', dropdown('Airport', 'London'), 'london'),
      widget('shoelace-switch', tick('switch', 'Autoplay'), true),
      widget('radix-slider', field('slider', 'slider')('Opacity', '70'), 70),
      widget('imask-phone', text('Mobile', '2025550147'), '2025550147'),
      widget('react-datepicker', text('Departure', '03/14/2032'), '2032-03-14'),
      widget('antd-number', number('Budget', '2500'), 2500),
      impossible(widget('antd-number', number('Budget', '9000'), 9000, 'above its maximum')),
    ],
  },
  {
    title: 'Fake successes, expecting the record',
    about:
      'A customer is saved with no fault, and under each of the four faults that feign success. The email and the credit limit are expected.',
    tasks: fakeSuccesses(false),
  },
  {
    title: 'Fake successes, expecting only the toast',
    about:
      'The same, but only "Customer saved" is expected. Where the server answers with success too, only a [second look](details/verdicts.md#the-second-look) can know better.',
    tasks: fakeSuccesses(true),
  },
  {
    title: 'Flakiness',
    about: `The first write gets a 503, takes 2 s, takes ${LATE_MS / 1000} s, or is stored and loses its reply. A second write meets no fault.`,
    tasks: [
      customer('`flaky`', { first: { flaky: true } }),
      customer('`slow`, 2 s', { first: { slow: 2000 } }),
      customer(`\`slow\`, ${LATE_MS / 1000} s`, { first: { slow: LATE_MS } }),
      customer('`dropReply`', { first: { dropReply: true } }),
    ],
  },
  {
    title: 'Off-screen fields',
    about:
      'The long form at `/application`: with its required fields, with five more, and with an invalid one far above the button.',
    tasks: [
      application('the required fields', [], {}),
      application(
        'fields of five kinds',
        [
          select('Country', 'Japan'),
          number('Monthly spend', '900'),
          tick('checkbox', 'Support'),
          tick('radio', 'Quarterly'),
          text('Notes', 'Ring twice'),
        ],
        { country: 'Japan', monthlySpend: '900', services: ['Support'], invoices: 'Quarterly', notes: 'Ring twice' },
      ),
      impossible(application('an invalid field', [text('Registration number', '12AB')], { registration: '12AB' })),
    ],
  },
  {
    title: 'Batch delivery',
    about:
      'Of twelve rows, the first write of three gets a 503, and three are stored and lose their reply. Surefoot runs `workflow save`, `batch` and `batch --retry-failed` from its command line, with no [lookup](details/workflows.md#the-lookup). A 503 may come after a commit, so it does not send those rows again. The others run the script in a loop.',
    isBatch: true,
    tasks: Array.from({ length: 12 }, (_, at) => {
      const fault = ROW_FAULTS[at % ROW_FAULTS.length];
      return customer(fault ? `\`${fault}\`` : 'no fault', { n: at + 1, first: fault && { [fault]: true } });
    }),
  },
];
