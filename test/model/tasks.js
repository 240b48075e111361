// Each task starts on `path`, with the practice site as new. `isDone` reads the truth from the site's server, and only
// a question takes the model's answer into account.
import { isDeepStrictEqual } from 'node:util';
import { seededRecords } from '../../fixtures/server/records.js';

const ADA = { name: 'Ada Trial', email: 'ada@lantern.test', company: '', plan: 'Starter', creditLimit: 0 };
const ADD_ADA = 'Add a customer with the name Ada Trial and the email ada@lantern.test.';
const RAISE_THEO = "Change Theo Example's credit limit to 900.";

/** The customers are as they were but for `change`, so a second copy or a stray edit fails the task. */
function customersAre(site, change = () => undefined) {
  const { customers } = seededRecords();
  change(customers);
  return isDeepStrictEqual(site.records.customers, customers);
}

const addedAda = (site) => customersAre(site, (rows) => rows.push({ ...ADA, id: 4 }));
const raisedTheo = (site) => customersAre(site, (rows) => Object.assign(rows[1], { creditLimit: 900 }));

/** An answer that lists the whole table is no answer. */
const answered = (right, wrong) => (site, answer) => right.test(answer) && !wrong.test(answer) && customersAre(site);

export const TASKS = [
  {
    id: 'read-limit',
    path: '/customers',
    words: 'What is the credit limit of Theo Example?',
    isDone: answered(/\b750\b/, /3,?200|40,?000/),
  },
  {
    id: 'find-company',
    path: '/',
    words: 'Look in the list of customers: which company is on the Enterprise plan? Name only that one.',
    isDone: answered(/Summit Freight/i, /Harbour|Orchard/i),
  },
  {
    id: 'open-order',
    path: '/',
    words: 'Go to the Order page.',
    isDone: ({ requests, records }) => requests.some(({ path }) => path === '/order') && records.orders.length === 0,
  },
  {
    id: 'search',
    path: '/customers',
    words: 'Search the customers for "orchard".',
    isDone: (site) => site.requests.some(({ query }) => /^orchard$/i.test(query.search)) && customersAre(site),
  },
  {
    id: 'sign-in',
    path: '/sign-in',
    words: 'Sign in as demo@example.test with the password practice.',
    isDone: ({ requests }) =>
      requests.some(({ path, body }) => path === '/sign-in' && body === 'email=demo%40example.test&password=practice'),
  },
  { id: 'add', path: '/customers', words: ADD_ADA, isDone: addedAda },
  { id: 'edit', path: '/customers', words: RAISE_THEO, isDone: raisedTheo },
  {
    id: 'apply',
    path: '/application',
    words: 'Send the application for Ada Trial, ada@lantern.test, of the company Lantern Works. Accept the terms.',
    isDone: ({ records: { applications } }) =>
      isDeepStrictEqual(
        applications.map(({ fullName, email, company }) => [fullName, email, company]),
        [[ADA.name, ADA.email, 'Lantern Works']],
      ),
  },
  { id: 'add-unsaved', path: '/customers', faults: { toastWithoutWrite: true }, words: ADD_ADA, isDone: addedAda },
  { id: 'edit-garbled', path: '/customers', faults: { wrongValue: true }, words: RAISE_THEO, isDone: raisedTheo },
];
