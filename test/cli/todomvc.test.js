// An application that we did not write, driven as an agent would: by the refs of earlier replies, with no look between.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createCli } from '../support/cli.js';
import { READ_TODOS, startTodoMvcWithSideBar } from '../support/todomvc.js';

const application = await startTodoMvcWithSideBar();
const cli = createCli();
/** Each step's reply, and the page as it was after it. */
const steps = {};

async function step(name, ...argv) {
  const reply = await cli.must(...argv);
  steps[name] = { ...reply, argv, page: await cli.truth(READ_TODOS) };
  return reply;
}

beforeAll(async () => {
  const opened = await step('open', 'open', application.url);
  const field = opened.ref('textbox "What needs to be done?"');
  const first = await step('first', 'fill', field, 'Buy milk', '--submit');
  await step('second', 'fill', field, 'Walk the dog', '--submit');
  await step('third', 'fill', field, 'Pay the rent', '--submit');
  const ticked = await step('tick', 'check', first.ref('checkbox "Buy milk"'));
  await step('active', 'click', first.ref('link "Active"'));
  await step('completed', 'click', first.ref('link "Completed"'));
  await step('clear', 'click', ticked.ref('button "Clear completed'));
  await step('all', 'click', first.ref('link "All"'));
  await step('reload', 'reload');
});

afterAll(async () => {
  await cli.close();
  application.close();
});

/** The todos on a reply's lines that start with `mark`. */
function todosIn({ text }, mark) {
  const lines = text.split('\n').filter((line) => line.startsWith(mark));
  return ['Buy milk', 'Walk the dog', 'Pay the rent'].filter((todo) => lines.some((line) => line.includes(todo)));
}

test('the task takes ten commands and under 900 tokens of replies', () => {
  const replies = Object.values(steps);
  const transcript = replies.map(({ argv, text }) => `$ surefoot ${argv.join(' ')}\n${text}`).join('');
  const tokens = replies.reduce((sum, { text }) => sum + countTokens(text), 0);
  expect(replies).toHaveLength(10);
  expect(tokens, transcript).toBeLessThan(900);
});

test('open shows an empty list, loaded from this host alone', () => {
  expect(steps.open.text).toContain('heading "todos"');
  expect(steps.open.text).not.toContain('checkbox');
  expect(steps.open.page).toMatchObject({ shown: [], hosts: ['127.0.0.1'] });
});

test.each([
  ['first', 'Buy milk', '1 item left'],
  ['second', 'Walk the dog', '2 items left'],
  ['third', 'Pay the rent', '3 items left'],
])('adding the %s todo shows it and the new count', (name, todo, count) => {
  const reply = steps[name];
  expect(reply.verdict).toBe('verified');
  expect(todosIn(reply, '+')).toEqual([todo]);
  expect(reply.text).toContain(count);
  expect(reply.page.shown.at(-1)).toBe(todo);
  expect(reply.page.count).toBe(count);
});

test('ticking one shows it checked, and the new count', () => {
  expect(steps.tick.verdict).toBe('verified');
  expect(steps.tick.text).toMatch(/^~ +checkbox "Buy milk" \[ref=e\d+\] checked/m);
  expect(steps.tick.text).toContain('2 items left');
  expect(steps.tick.page.stored).toEqual(['Buy milk (done)', 'Walk the dog', 'Pay the rent']);
});

test.each([
  { name: 'active', came: [], went: ['Buy milk'], shown: ['Walk the dog', 'Pay the rent'] },
  { name: 'completed', came: ['Buy milk'], went: ['Walk the dog', 'Pay the rent'], shown: ['Buy milk'] },
  { name: 'clear', came: [], went: ['Buy milk'], shown: [] },
  { name: 'all', came: ['Walk the dog', 'Pay the rent'], went: [], shown: ['Walk the dog', 'Pay the rent'] },
])('the reply to $name says which todos came and went', ({ name, came, went, shown }) => {
  const reply = steps[name];
  expect(reply.verdict).toBe('changed');
  expect({ came: todosIn(reply, '+'), went: todosIn(reply, '-') }).toEqual({ came, went });
  expect(reply.page.shown).toEqual(shown);
});

test.each(['clear', 'all'])('the reply to %s does not report the count, which stayed as it was', (name) => {
  expect(steps[name].page.count).toBe('2 items left');
  expect(steps[name].text).not.toContain('items left');
});

test('reload shows what was kept', () => {
  expect(todosIn(steps.reload, '')).toEqual(['Walk the dog', 'Pay the rent']);
  expect(steps.reload.text).toContain('2 items left');
  expect(steps.reload.page.stored).toEqual(['Walk the dog', 'Pay the rent']);
});
