// What a client does with the server, on each transport and in each era of the protocol.
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { useSite } from '../cli/hooks.js';
import { until } from '../support/cli.js';
import { READ_TODOS, startTodoMvc } from '../support/todomvc.js';
import { connect, WAYS } from './client.js';

const site = await useSite();
const todoMvc = await startTodoMvc();
afterAll(todoMvc.close);

const poster = (name) => `<button onclick="fetch('/lab/${name}', { method: 'POST' })">${name}</button>`;
const posts = () => site.requests.filter(({ method }) => method === 'POST').map(({ path }) => path.slice(5));
const click = (name) => ({ do: 'click', on: `role=button[name="${name}"]` });

describe.each(WAYS)('over $transport, in the $era era', (way) => {
  const elicit = vi.fn();
  let mcp;
  beforeAll(async () => {
    mcp = await connect({ ...way, elicit });
  });
  afterAll(() => mcp.close());

  test('the era is the one asked for', () => {
    expect(mcp.client.getProtocolEra()).toBe(way.era);
  });

  test('the TodoMVC steps go through by the refs of earlier replies', async () => {
    const field = (await mcp.open(todoMvc.url)).ref('textbox "What needs to be done?"');
    const todos = ['Buy milk', 'Walk the dog', 'Pay the rent'];
    const added = await mcp.act(...todos.map((value) => ({ do: 'fill', on: field, value, submit: true })));
    expect(added.text.match(/^verified:/gm)).toHaveLength(3);
    const ticked = await mcp.act({ do: 'check', on: added.ref('checkbox "Buy milk"') });
    for (const [on, shown] of [
      [added.ref('link "Active"'), todos.slice(1)],
      [added.ref('link "Completed"'), ['Buy milk']],
      [ticked.ref('button "Clear completed'), []],
      [added.ref('link "All"'), todos.slice(1)],
    ]) {
      expect(await mcp.act({ do: 'click', on })).toMatchObject({ verdict: 'changed', isError: false });
      expect((await mcp.truth(READ_TODOS)).shown).toEqual(shown);
    }
    expect((await mcp.act({ do: 'reload' })).text).toContain('2 items left');
    expect((await mcp.truth(READ_TODOS)).stored).toEqual(todos.slice(1));
  });

  test('a call tells of its progress, and once cancelled sends nothing and holds nothing up', async () => {
    await mcp.open(site.page(`<div id="late" hidden>${poster('Save')}</div>`));
    const [controller, progress] = [new AbortController(), []];
    const options = { signal: controller.signal, onprogress: (each) => progress.push(each) };
    const waiting = mcp.call('page_act', { actions: [click('Save')], timeout: 600 }, options);
    await until('the call is under way', () => progress.length > 0);
    expect(progress[0]).toMatchObject({ progress: 1, message: expect.stringContaining('working') });
    controller.abort();
    await expect(waiting).rejects.toThrow();

    await mcp.truth('late.hidden = false');
    expect((await mcp.call('page_read')).text).toContain('button "Save"');
    expect(posts()).toEqual([]);
  });

  describe('in the middle of several actions', () => {
    const names = ['First', 'Delete', 'Third', 'Publish', 'Last'];
    async function actWithAnswers(...answers) {
      elicit.mockReset().mockImplementation(() => answers.shift());
      await mcp.open(site.page(names.map(poster).join('')));
      return mcp.act(...names.map(click));
    }
    const yes = { action: 'accept', content: { approve: true } };

    test('each approval lets the rest go on, and no action is sent twice', async () => {
      const reply = await actWithAnswers(yes, yes);
      expect(posts()).toEqual(names);
      expect(reply.isError).toBe(false);
      expect(reply.text.match(/(?<=clicked button ")\w+/g)).toEqual(names);
      expect(reply.text).not.toMatch(/blocked|did not run/);
      expect(elicit.mock.calls.map(([{ message }]) => /"(\w+)" .* would (\w+)/.exec(message).slice(1))).toEqual([
        ['Delete', 'delete'],
        ['Publish', 'publish'],
      ]);
    });

    test.each([
      ['declines', { action: 'decline' }],
      ['dismisses the question', { action: 'cancel' }],
      ['sends an empty answer', { action: 'accept', content: {} }],
      ['unticks the box', { action: 'accept', content: { approve: false } }],
    ])('a user who %s stops the rest, and the model gets no ticket', async (_, no) => {
      const reply = await actWithAnswers(yes, no);
      expect(posts()).toEqual(names.slice(0, 3));
      expect(reply.isError).toBe(true);
      expect(reply.text.match(/(?<=clicked button ")\w+/g)).toEqual(names.slice(0, 3));
      expect(reply.text).toMatch(/The user did not approve it.*--no-elicitation/);
      expect(reply.text).not.toMatch(/confirm|\bt[\da-f]{8}\b/);
    });
  });
});

test('with --no-elicitation, a client that declines every question gets a ticket', async () => {
  const elicit = vi.fn(() => ({ action: 'decline' }));
  const mcp = await connect({ elicit, flags: ['--no-elicitation'] });
  onTestFinished(() => mcp.close());
  await mcp.open(site.page(poster('Delete')));
  const [ticket] = /\bt[\da-f]{8}\b/.exec((await mcp.act(click('Delete'))).text);
  expect(posts()).toEqual([]);
  await mcp.call('ticket_confirm', { ticket });
  expect(posts()).toEqual(['Delete']);
  expect(elicit).not.toHaveBeenCalled();
});
