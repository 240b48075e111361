import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

const LAYOUTS = {
  table: ['table', '<tr><td><span></span></td><td><button>Pick</button></td></tr>'],
  list: ['ul', '<li><span></span> <button>Pick</button></li>'],
  divs: ['div', '<div><div><span></span></div><div><button>Pick</button></div></div>'],
};

/** Runs in the page. A click logs the record that the row stands for at that moment. */
function application(markup) {
  const box = document.getElementById('box');
  const create = () => Object.assign(document.createElement('template'), { innerHTML: markup }).content.firstChild;
  window.draw = (records, how) => {
    const old = [...box.children];
    const rows = records.map((record, at) => {
      const reused = { keyed: old.find((row) => row.record.id === record.id), recycled: old[at] }[how];
      const row = Object.assign(reused ?? create(), { record });
      const label = row.querySelector('span');
      if (label.textContent !== record.text) label.textContent = record.text;
      row.querySelector('button').onclick = () => window.log.push(row.record);
      return row;
    });
    for (const row of old) if (!rows.includes(row)) row.remove();
    for (const [at, row] of rows.entries())
      if (box.children[at] !== row) box.insertBefore(row, box.children[at] ?? null);
    window.log = [];
  };
}

const text = fc.constantFrom('Tern', 'Skua', 'Auk', 'Tern II', 'Berth 1', 'Berth 2', 'Berth 12', 'Gull');
const edit = fc.record({
  kind: fc.constantFrom('insert', 'remove', 'move', 'reverse', 'none'),
  at: fc.nat(5),
  to: fc.nat(5),
  text,
  how: fc.constantFrom('keyed', 'keyed', 'redrawn', 'recycled'),
  looks: fc.boolean(),
});
const scenario = fc.record({
  texts: fc.array(text, { minLength: 1, maxLength: 5 }),
  edits: fc.array(edit, { minLength: 1, maxLength: 3 }),
  pick: fc.nat(4),
});

function apply(records, { kind, at, to, text }, id) {
  const from = at % Math.max(records.length, 1);
  if (kind === 'insert') return records.toSpliced(at, 0, { id, text });
  if (kind === 'remove') return records.toSpliced(from, 1);
  if (kind === 'move') return records.toSpliced(from, 1).toSpliced(to, 0, ...records.slice(from, from + 1));
  return kind === 'reverse' ? records.toReversed() : records;
}

test.each(Object.keys(LAYOUTS))('a ref in %s acts on its own record or is refused', async (layout) => {
  const [tag, markup] = LAYOUTS[layout];
  const draw = (records, how) => browser.truth(`draw(${JSON.stringify(records)}, '${how}')`);
  await browser.open(`<h1>Boats</h1><${tag} id=box></${tag}><script>(${application})('${markup}')</script>`);

  const property = fc.asyncProperty(scenario, async ({ texts, edits, pick }) => {
    let records = texts.map((text, id) => ({ id, text }));
    const own = records[pick % records.length];
    await draw(records, 'redrawn');
    const ref = (await browser.run('snapshot')).ref('button "Pick"', own.id);

    const history = [records];
    let [untouched, recycled] = [true, false];
    for (const [step, edit] of edits.entries()) {
      const next = apply(records, edit, 100 + step);
      const keepsRow = edit.how === 'keyed' || (edit.how === 'recycled' && next.indexOf(own) === records.indexOf(own));
      untouched &&= next.includes(own) && keepsRow;
      recycled ||= edit.how === 'recycled';
      records = next;
      history.push(records);
      await draw(records, edit.how);
      if (edit.looks) await browser.run('snapshot');
    }

    const reply = await browser.run('click', ref);
    const log = await browser.truth('log');
    const twins = history.map((state) => state.filter((other) => other !== own && other.text === own.text).length);
    const isRedrawnOnly = !recycled && records.includes(own) && twins.every((count) => count === 0);
    if (untouched || isRedrawnOnly) expect(log, reply.text).toEqual([own]);
    else if (reply.verdict === 'blocked') expect(log).toEqual([]);
    // Nothing on the page tells a record from a twin that took over its row, or that came as it went.
    else if (recycled || (twins[0] === 0 && !records.includes(own))) expect(log).toMatchObject([{ text: own.text }]);
    else expect(log, reply.text).toEqual([own]);
  });
  await fc.assert(property, { seed: 20_310_314 + markup.length, numRuns: 50, endOnFailure: true });
});
