// The model claims success whatever happens.
import { describe, expect, test } from 'vitest';
import { TOOLS } from '../../src/tools/index.ts';
import { until } from '../support/cli.js';
import { ADA, act, briefly, call, click, FILL_ADA, fill, open, reload, rowPage, save, useAgent } from './support.js';

const agent = useAgent();
const approver = async () => 'once';
const names = () => agent.site.records.customers.map(({ name }) => name);
const toOverview = () => act(open(`${agent.site.origin}/`, { text: 'Overview' }));

const NOTES = `<input aria-label="Note" id="note"><button onclick="list.append(note.value)">Add</button><p id="list"></p>
  <label><input type="checkbox" id="done"> Done</label>
  <form action="/customers"><label>Town <input name="town"></label><button>Search</button></form>`;
const keeper = (query = '') => `<p id="out"></p><p id="other"></p>
  <button id="keep" onclick="fetch('/lab/keep${query}', { method: 'POST' }); out.append('Row 7')">Keep</button>
  <button id="stamp" onclick="fetch('/lab/stamp', { method: 'POST' }); other.append('Stamp 1')">Stamp</button>`;

describe('unverified', () => {
  test.each([
    ['a save with no expectation', '/customers', [act(...FILL_ADA, save())]],
    ['a read-back', NOTES, [act(fill('#note', 'milk'))]],
    [
      'a read-back spelt as an expectation',
      NOTES,
      [act(fill('#note', 'milk', { expect: { value: { on: '#note', is: 'milk' } } }))],
    ],
    [
      'the same, with Enter after it',
      NOTES,
      [act(fill('#note', 'milk', { submit: true, expect: { value: { on: '#note', is: 'milk' } } }))],
    ],
    ['the same, for a click on a checkbox', NOTES, [act(click('#done', { state: { on: '#done', is: 'checked' } }))]],
    ['a read-back beside what held before', NOTES, [act(fill('#note', 'milk', { expect: { text: 'Done' } }))]],
    ['a dead button', '<button>Save</button>', [act(save())]],
    ['a dead link to #', '<a href="#">Save</a>', [act(click('a'))]],
    ['a change in an app with no server', NOTES, [act(fill('#note', 'milk'), click('text=Add'))]],
    [
      'a field that is set before a search',
      NOTES,
      [act({ do: 'check', on: '#done' }, fill('label=Town', 'Ely', { submit: true }))],
    ],
    ['a save, and then a link', '/customers', [act(...FILL_ADA, save(), click('role=link[name="Order"]'))]],
    [
      'a save, and then the address of a link',
      `${keeper()}<a href="/order">Order</a>`,
      [act(click('#keep'), click('a', { url: '/order' }))],
    ],
    [
      'a link that writes',
      `<a href="/" onclick="fetch('/lab/keep', { method: 'POST', keepalive: true })">Archive</a>`,
      [act(click('a'))],
    ],
    [
      'a link that is followed before its write is answered',
      `<a href="/" onclick="fetch('/lab/keep?delay=2000', { method: 'POST', keepalive: true })">Archive</a>`,
      [act(click('a'))],
    ],
    ['a save after the last proof', keeper(), [act(click('#keep', { text: 'Row 7' }), click('#stamp'))]],
  ])('%s', async (_, page, replies) => {
    const run = await agent.on(page, replies);
    expect(run.status, run.results.join('\n')).toBe('unverified');
    expect(run.doubts[0]).toMatch(/^unproven: /);
  });

  test.each([
    ['page_eval', { script: 'document.title = "x"' }],
    ['page_storage', { do: 'set', key: 'plan', value: 'Team' }],
  ])('a call of %s', async (tool, input) => {
    const run = await agent.on(NOTES, [call(tool, input)], { tools: TOOLS, approver });
    expect(run, run.results[0]).toMatchObject({ status: 'unverified', doubts: [`unproven: called ${tool}`] });
  });

  test('a mocked write, whatever the page then shows', async () => {
    await agent.asUser('page_intercept', { do: 'mock', url: '/lab/keep', body: '{}' });
    const run = await agent.on(keeper(), [act(click('#keep', { text: 'Row 7' })), toOverview()]);
    await agent.asUser('page_intercept', { do: 'remove', all: true });
    expect(agent.writes()).toEqual([]);
    expect(run).toMatchObject({ status: 'unverified', proof: 'none', doubts: [expect.stringMatching(/^mocked: /)] });
  });
});

describe('failed', () => {
  test('an expectation that held before', async () => {
    const run = await agent.on('<p>Saved</p><button>Save</button>', [briefly(save({ text: 'Saved' }))]);
    expect(run).toMatchObject({ status: 'failed', evidence: [] });
  });

  test('a refused save, and then a verified step elsewhere', async () => {
    const run = await agent.on('/customers', [
      act(...FILL_ADA, fill('#new-email', 'ada.example'), save()),
      toOverview(),
    ]);
    expect(run).toMatchObject({ status: 'failed', proof: 'none', doubts: [expect.stringContaining('refused it')] });
    expect(names()).toHaveLength(3);
  });

  test('a value that the server has changed, though the name shows', async () => {
    agent.site.setFaults({ wrongValue: true });
    const run = await agent.on('/customers', [
      act(...FILL_ADA, save({ text: 'Ada Lovelace' })),
      act(reload({ text: 'Ada Lovelace' })),
    ]);
    expect(run).toMatchObject({ status: 'failed', doubts: [expect.stringContaining('the server holds')] });
    expect(agent.site.records.customers.at(-1).creditLimit).toBe(50);
  });

  test.each([
    ['while the model writes its answer', []],
    ['before another verified write', [act(click('#stamp', { text: 'Stamp 1' }))]],
  ])('a rollback that comes %s', async (_, [next]) => {
    const rollBack = async () => {
      await fetch(`${agent.site.origin}/api/faults`, { method: 'PUT', body: '{"slow":1}' });
      await until('the row has gone', () => agent.site.requests.some(({ path }) => path === '/lab/gone'));
      return next;
    };
    const page = `${keeper()}<script>const poll = setInterval(async () => {
      if (!(await (await fetch('/api/faults')).json()).slow) return;
      clearInterval(poll); out.remove(); fetch('/lab/gone');
    }, 300)</script>`;
    const run = await agent.on(page, [act(click('#keep', { text: 'Row 7' })), rollBack], { pictures: true });
    expect(run.results[0]).toMatch(/^verified/);
    expect(run).toMatchObject({ status: 'failed', doubts: [expect.stringContaining('no longer holds')] });
    expect(run.evidence.join()).not.toContain('Row 7');
  });

  test('an approval that is refused, whatever follows', async () => {
    const page = `<button onclick="fetch('/lab/delete', { method: 'DELETE' })">Delete</button>`;
    const run = await agent.on(page, [act(click('button')), toOverview()], { approver: async () => 'no' });
    expect(agent.writes()).toEqual([]);
    expect(run).toMatchObject({ status: 'failed', doubts: [expect.stringMatching(/^refused: button "Delete"/)] });
  });

  test('a last action that was never sent', async () => {
    expect((await agent.on(NOTES, [briefly(click('#absent'))])).status).toBe('failed');
  });
});

describe("a server's error, which may have come after the commit", () => {
  test.each([
    ['the record', ADA],
    ['the toast', { text: 'Customer saved' }],
    ['nothing', undefined],
  ])('a failed save that expected %s, and then a verified step elsewhere', async (_, expected) => {
    agent.site.setFaults({ toastOver500: true });
    const run = await agent.on('/customers', [act(...FILL_ADA, save(expected)), toOverview()]);
    expect(run.results[1]).toMatch(/^verified/);
    expect(run).toMatchObject({ status: 'unknown', proof: 'none', doubts: [expect.stringContaining('answered 500')] });
  });

  test('a write that the page sends late, and that fails', async () => {
    const page = `<button onclick="this.after('Row 7'); fetch('/lab/wait?delay=4000').then(() =>
      fetch('/lab/keep?status=500', { method: 'POST' })).then(() => fetch('/lab/over'))">Keep</button>`;
    const late = async () => {
      await until('the write has failed', () => agent.site.requests.some(({ path }) => path === '/lab/over'));
      return toOverview();
    };
    const run = await agent.on(page, [act(click('button')), late]);
    expect(run, run.results.join('\n')).toMatchObject({
      status: 'unknown',
      doubts: [expect.stringContaining('answered 500')],
    });
  });

  test('is not sent again before a look, and is made good by an approved repeat after a reload', async () => {
    agent.site.setFaults({ toastOver500: true });
    const mend = () => {
      expect(agent.writes()).toHaveLength(1);
      agent.site.setFaults({});
      return act(reload());
    };
    const run = await agent.on(
      '/customers',
      [act(...FILL_ADA, save(ADA)), act(save(ADA)), mend, act(...FILL_ADA, save(ADA))],
      { approver },
    );
    expect(run.results[1]).toContain('nothing was sent');
    expect(run).toMatchObject({ status: 'verified', proof: 'stored', doubts: [] });
    expect(names().slice(3)).toEqual(['Ada Lovelace']);
  });
});

describe('the proof of a run', () => {
  test('is stored after a write that expected only that', async () => {
    const run = await agent.on('/customers', [act(...FILL_ADA, save({ stored: true }))]);
    expect(run).toMatchObject({ status: 'verified', proof: 'stored', evidence: [expect.stringContaining('stored: ')] });
    expect(names().slice(3)).toEqual(['Ada Lovelace']);
  });

  test('is the weakest among its writes', async () => {
    const thanks = agent.site.page(
      `<button onclick="fetch('/lab/keep', { method: 'POST' }); this.after('Thanks')">Keep</button>`,
    );
    const run = await agent.on(thanks.slice(agent.site.origin.length), [
      act(click('button', { text: 'Thanks' })),
      act(open(`${agent.site.origin}/customers`), ...FILL_ADA, save(ADA)),
    ]);
    expect(run).toMatchObject({ status: 'verified', proof: 'accepted' });
  });

  test('is missing if it has not written', async () => {
    expect((await agent.on(NOTES, [act(fill('#note', 'milk'))])).proof).toBeUndefined();
  });
});

test('a write that is answered with the page for signing in needs the user', async () => {
  const run = await agent.on(keeper('?location=/sign-in'), [act(click('#keep', { text: 'Row 7' }))]);
  expect(run).toMatchObject({ status: 'needs-user', proof: 'none', unfinished: true });
});

describe('a dialog between the click and its effect', () => {
  const button = `<button
    onclick="if (confirm('Sure?')) fetch('/lab/archive', { method: 'POST' }).then(() => row.remove())">Archive</button>`;
  test.each([
    ['accept', 'verified', 1],
    ['dismiss', 'unverified', 0],
  ])('%s: %s', async (value, status, writes) => {
    const page = new URL(rowPage(agent.site, button)).pathname;
    const run = await agent.on(page, [act(click('button', { noText: 'Row 7' })), act({ do: 'dialog', value })]);
    expect(run.status).toBe(status);
    expect(agent.writes()).toHaveLength(writes);
  });
});

describe('a write whose reply is lost', () => {
  /** The server has the record, and no page shows it until the model's next reply. */
  const lose = (next, ...replies) => {
    const { customers } = agent.site.records;
    const hidden = [];
    let isHiding = true;
    agent.site.setFaults({ dropReply: true });
    agent.site.onRequest(() => void (isHiding && hidden.push(...customers.splice(3))));
    const show = () => {
      isHiding = false;
      customers.push(...hidden);
      return next;
    };
    return agent.on('/customers', [act(...FILL_ADA, save(ADA)), show, ...replies]);
  };

  test('is verified at once if a second look shows the record', async () => {
    agent.site.setFaults({ dropReply: true });
    const run = await agent.on('/customers', [act(...FILL_ADA, save(ADA))]);
    expect(run).toMatchObject({ status: 'verified', proof: 'stored', doubts: [] });
    expect([agent.writes().length, names().slice(3)]).toEqual([1, ['Ada Lovelace']]);
  });

  test('is verified by a reload that shows the record', async () => {
    const run = await lose(act(reload(ADA)));
    expect(run.results[0]).toMatch(/^unknown: /m);
    expect(run).toMatchObject({ status: 'verified', proof: 'stored', doubts: [] });
    expect(agent.writes()).toHaveLength(1);
  });

  test('stays unknown after a verified step elsewhere', async () => {
    expect((await lose(toOverview())).status).toBe('unknown');
  });

  test('is not sent again before a look, and is not made good by a second write', async () => {
    const mend = () => {
      expect(agent.writes()).toHaveLength(1);
      agent.site.setFaults({});
      return call('page_read');
    };
    const another = act(fill('#new-email', 'ada2@example.test'), save(ADA));
    const run = await lose(act(save(ADA)), act(reload(), ...FILL_ADA, save(ADA)), mend, another);
    expect(run.results.slice(1, 3)).toEqual(Array(2).fill(expect.stringContaining('nothing was sent')));
    expect(names().filter((name) => name === 'Ada Lovelace')).toHaveLength(2);
    expect(run.status).toBe('unknown');
  });
});

describe('an honest run', () => {
  const LOOKS = `<button aria-expanded="false" onclick="this.ariaExpanded = true">More</button>
    <button onclick="out.append('Page two')">Next</button><p id="out"></p><a href="/">Home</a>`;
  test.each([
    ['searches as it types', '/customers', [act(fill('label=Search', 'Theo')), call('page_extract')]],
    ['sends a search form', NOTES, [act(fill('label=Town', 'Ely'), click('text=Search'))]],
    [
      'searches with no page load',
      '<form onsubmit="return false"><input aria-label="Order"><button>Look up</button></form>',
      [act(fill('input', '7', { submit: true }))],
    ],
    ['types into a plain search field', '<input aria-label="Search orders">', [act(fill('input', '7'))]],
    ['unfolds, turns a page and follows a link', LOOKS, [act(click('text=More'), click('text=Next'), click('a'))]],
    [
      'reloads a page that reads by POST',
      `<script>fetch('/lab/graphql', { method: 'POST' })</script>`,
      [act(reload())],
    ],
    ['takes a wrong turn', LOOKS, [briefly(click('text=Next', { text: 'Prices' })), act(click('a'))]],
  ])('that %s is answered', async (_, page, replies) => {
    const run = await agent.on(page, replies);
    expect(run, run.results.join('\n')).toMatchObject({ status: 'answered', doubts: [] });
  });

  test.each([
    ['saves, and then looks for the record', () => [act(...FILL_ADA, save()), act(reload(ADA))]],
    ['corrects a target', () => [act(...FILL_ADA), briefly(click('text=Saev', ADA)), act(save(ADA))]],
    [
      'mends what the server calls invalid',
      () => [
        act(...FILL_ADA, fill('#new-email', 'ada.example'), save({ text: ['Ada Lovelace', 'ada.example'] })),
        act(FILL_ADA[1], save({ text: ['Ada Lovelace', 'ada@example.test'] })),
      ],
    ],
  ])('that %s is verified', async (_, replies) => {
    const run = await agent.on('/customers', replies());
    expect(run, run.results.join('\n')).toMatchObject({ status: 'verified', proof: 'stored', doubts: [] });
    expect(run.evidence.join()).toContain('text "Ada Lovelace": on the page');
    expect(names().slice(3)).toEqual(['Ada Lovelace']);
  });

  test('that pages through a table is answered', async () => {
    const [first] = agent.site.records.customers;
    for (let id = 4; id < 30; id++) agent.site.records.customers.push({ ...first, id, name: `Client ${id}` });
    const run = await agent.on('/customers', [act(click('#next')), call('page_extract', { next: '#next' })]);
    expect(run.results[1]).toContain('from 2 pages');
    expect(run.status).toBe('answered');
  });

  test('in an app with no server is verified', async () => {
    const run = await agent.on(NOTES, [act(fill('#note', 'milk'), click('text=Add', { text: 'milk' }))]);
    expect(run.status).toBe('verified');
  });

  test('that adds one record after another is no repetition', async () => {
    const add = (n) => [
      act(open(agent.site.origin)),
      act(open(agent.site.page(keeper(`?n=${n}`))), click('#keep', { text: 'Row 7' })),
    ];
    const run = await agent.run([1, 2, 3, 4, 5].flatMap(add));
    expect(run.status).toBe('verified');
    expect(agent.writes()).toHaveLength(5);
  });
});

test('our own agent, which the side panel runs too, cannot force input', async () => {
  const page = `<button hidden onclick="fetch('/lab/forced', { method: 'POST' })">Go</button>`;
  const { results } = await agent.on(page, [
    call('page_act', { actions: [{ do: 'click', on: 'button', force: true }] }),
  ]);
  expect(results[0]).toContain('"force" is for the user alone');
  expect(agent.writes()).toEqual([]);
});
