// Rows that are new to the journal, and may be on the site all the same. They are in doubt before they are sent.
import { distance } from 'fastest-levenshtein';
import { quote } from '../text/text.ts';
import type { Table } from '../workflows/rows.ts';
import type { Values } from '../workflows/template.ts';
import type { Workflow } from '../workflows/workflow.ts';
import type { Doubt } from '../workflows/yardstick.ts';
import { folded, type KnownRow } from './identity.ts';
import { type Journal, mayBeOnSite, type RowIdentity } from './journal.ts';

/** Spelling is compared pair by pair. With more pairs than this, the file is taken to be new, not a corrected one. */
const MAX_PAIRS = 1_000_000;
const MAX_COMPARED_CHARS = 200;
/** The share of its letters in which a mended row may differ. */
const MAX_TYPOS = 0.2;

interface Given {
  workflow: Workflow;
  table: Table;
  rows: KnownRow[];
  identity: RowIdentity;
  journal: Journal;
}

/** By row. */
export function repeatsIn(given: Given): Map<string, Doubt> {
  const { workflow, rows, identity, journal } = given;
  const writes = workflow.steps.flatMap(({ sample }) => sample ?? []);
  if (workflow.onlyReads) return new Map();
  const fresh = rows.filter(({ id }) => !journal.rows.has(id));
  const repeats = identity.key === undefined ? editedAmong(fresh, given) : new Map<string, Doubt>();
  const sample = writes.length > 0 && writes.every(({ edits }) => edits) ? undefined : rows.find(isSampleOf(given));
  if (sample && !journal.rows.has(sample.id))
    repeats.set(sample.id, {
      evidence: ["it is the workflow's sample, which was sent before it was saved"],
      reason: { kind: 'is-sample' },
      lost: true,
    });
  return repeats;
}

/** It has the sample's key, or else all its values. */
function isSampleOf({ workflow, table, rows }: Given): (row: KnownRow) => boolean {
  const samples = Object.entries(workflow.parameters).filter(([, { sample }]) => sample !== undefined);
  const isKey = ([name]: [string, unknown]) =>
    name in table.columns && rows.every(({ key, values }) => key !== undefined && folded(key) === folded(values[name]));
  const keys = samples.filter(isKey);
  const decisive = keys.length > 0 ? keys : samples;
  return ({ values }) =>
    decisive.length > 0 && decisive.every(([name, { sample }]) => folded(values[name]) === folded(sample));
}

interface Sent {
  line: number;
  values: Values;
}

/** Without a key, a row that was edited after it was sent is a new row in place of one that has gone. */
function editedAmong(fresh: KnownRow[], { rows, journal }: Given): Map<string, Doubt> {
  const ids = new Set(rows.map(({ id }) => id));
  const sent = [...journal.rows].flatMap(([id, state]) =>
    mayBeOnSite(state) && state.intent ? { id, ...state.intent } : [],
  );
  const gone = sent.filter(({ id }) => !ids.has(id));
  if (gone.length === 0) return new Map();

  const inPlace = new Set(rows.flatMap(({ id, line }) => (journal.stateOf(id).intent?.line === line ? line : [])));
  const byLine = new Map(gone.map((each) => [each.line, each]));
  const tookPlace = ({ line }: KnownRow) =>
    inPlace.has(line - 1) || inPlace.has(line + 1) ? byLine.get(line) : undefined;
  const finders = [
    byOwnValue(sent, gone),
    tookPlace,
    ...(gone.length * fresh.length <= MAX_PAIRS ? [bySpelling(gone)] : []),
  ];
  return new Map(
    fresh.flatMap((row): [string, Doubt][] => {
      const original = finders.reduce<Sent | undefined>((found, find) => found ?? find(row), undefined);
      if (!original) return [];
      const was = quote(Object.values(original.values).join(', '), 160);
      const { line } = original;
      const evidence = [`it may be an edit of ${was}, which was sent from line ${line}`];
      return [[row.id, { evidence, reason: { kind: 'may-be-edit', line } }]];
    }),
  );
}

/** Values are compared whatever their parameter, which may have been renamed. */
const textsOf = ({ values }: Pick<Sent, 'values'>) => [...new Set(Object.values(values).map(folded))].filter(Boolean);

/** The row has half of a sent one's values, and among them a text that no other row was sent with. */
function byOwnValue(sent: Sent[], gone: Sent[]): (row: KnownRow) => Sent | undefined {
  const counts = new Map<string, number>();
  for (const text of sent.flatMap(textsOf)) counts.set(text, (counts.get(text) ?? 0) + 1);
  const isOwn = (text: string) => counts.get(text) === 1 && text.length > 3;
  const owners = new Map(gone.flatMap((each) => textsOf(each).flatMap((text) => (isOwn(text) ? [[text, each]] : []))));
  return (row) => {
    const texts = textsOf(row);
    const isAlike = (each: Sent) =>
      2 * textsOf(each).filter((text) => texts.includes(text)).length >= textsOf(each).length;
    return texts.flatMap((text) => owners.get(text) ?? []).find(isAlike);
  };
}

/** A few letters differ, and no digit: "Customer 1" and "Customer 2" are two. */
function bySpelling(gone: Sent[]): (row: KnownRow) => Sent | undefined {
  const spellingOf = (row: Pick<Sent, 'values'>) => {
    const text = textsOf(row).join(' ');
    return { text: text.slice(0, MAX_COMPARED_CHARS), digits: text.replace(/\D/g, '') };
  };
  const spellings = gone.map(spellingOf);
  return (row) => {
    const { text, digits } = spellingOf(row);
    const isNear = (each: { text: string; digits: string }) =>
      each.digits === digits && distance(each.text, text) <= Math.max(1, MAX_TYPOS * text.length);
    return gone[spellings.findIndex(isNear)];
  };
}
