// A workflow that picks one record among many never touches another.
import { expect, test } from 'vitest';
import { useFlows } from './flows.js';

const flows = useFlows();
const { browser, must, save } = flows;
const ABSENT_MS = 5000;

test('edits the customer that is named, though a search finds a longer name too, or only that', async () => {
  const { customers } = browser.site.records;
  for (const [at, name] of ['Ann', 'Ann Lee', 'Bobby'].entries())
    customers.push({ id: 4 + at, name, email: `${at}@x.test`, company: '', plan: 'Starter', creditLimit: 1 });
  await browser.visit('/customers');
  await must('fill', '#search', 'Mira Sample', '--expect-count', 'tbody tr', '1');
  await must('click', 'text="Edit"');
  // Mira has this plan already, which must not make it a part of the target.
  await must('select', '#edit-plan', 'Team');
  await must('fill', '#edit-creditLimit', '7000');
  await must('click', 'text=Save changes', '--expect-text', '$7,000.00');
  const { workflow, warnings } = await save({ name: 'Mira Sample', plan: 'Team', limit: '7000' });
  expect([workflow.steps[2].on, warnings]).toEqual(['role=button[name="Edit"][in="{{name}}"]', []]);
  workflow.steps[1].expect = undefined;
  flows.store('flow', workflow);

  await flows.verifies({ name: 'Ann', plan: 'Enterprise', limit: '2500' });
  const absent = await flows.attempt({ name: 'Bob', plan: 'Team', limit: '9' }, ABSENT_MS);
  expect(absent.status, absent.text).toMatch(/failed|unsent/);
  expect((await flows.run({ name: ' ', plan: 'Team', limit: '9' })).exit).toBe(2);
  expect(customers.slice(3).map(({ creditLimit }) => creditLimit)).toEqual([2500, 1, 1]);
});

/** A search that highlights what it finds, and says in which record something was done. */
const list = (row) => `<input type="search" aria-label="Find"><table><tbody></tbody></table><script>
  const find = document.querySelector('input');
  find.oninput = () => {
    const found = ['Mira', 'Anna', 'Ann Lee', 'Theo', 'Theodora'].filter((name) => name.includes(find.value));
    const row = (name, marked) => \`<tr data-name="\${name}">${row}</tr>\`;
    document.querySelector('tbody').innerHTML = found
      .map((name) => row(name, name.replace(find.value, '<mark>$&</mark>'))).join('');
  };
  onclick = onchange = ({ target }) => { window.touched ??= target.closest('tr')?.dataset.name };
</script>`;
const [NAME, MARKED] = ['name', 'marked'].map((variable) => `\${${variable}}`);

test.each([
  ['a button', `<td>${MARKED}<td><button>Pick</button>`, ['click', 'button']],
  ['a longer text', `<td>Customer ${NAME}<td><button>Pick</button>`, ['click', 'button']],
  ['the row', `<td>${MARKED}<td>no. \${name.length}`, ['click', 'tr']],
  ['its cell', `<td>${MARKED}<td>Active`, ['click', 'td:first-child']],
  ['plain text', `<td>${MARKED}<td><span>Pick</span>`, ['click', 'span']],
  ['a field', `<td>${MARKED}<td><input aria-label="Note">`, ['fill', 'td input', 'Seen', '--submit']],
  ['a field named for it', `<td><input aria-label="Note on ${NAME}">`, ['fill', 'td input', 'Seen', '--submit']],
])('picks a record by %s', async (_, row, command) => {
  await browser.open(list(row));
  await must('fill', 'label=Find', 'Mira');
  await must(...command);
  const { workflow } = await save({ name: 'Mira' });
  const { on } = workflow.steps[2];

  const { text } = await flows.attempt({ name: 'Theo' });
  expect(await browser.truth('window.touched'), `${on}\n${text}`).toBe('Theo');
  await must('fill', 'label=Find', 'Ann');
  await must('wait', on.replaceAll('{{name}}', 'Ann Lee'));
  await must('wait', on.replaceAll('{{name}}', 'Ann'), '--hidden');
});

test('warns of a record that no parameter chooses', async () => {
  await browser.visit('/customers');
  await must('click', 'tbody tr:first-child >> text=Edit');
  await must('fill', '#edit-company', 'Engines');
  const { warnings } = await save({ company: 'Engines' });
  expect(warnings).toContainEqual(expect.stringMatching(/^step 2 acts in a record that no parameter chooses/));
});
