// A row is known by its key, or else by its content and how often that has come before. Never by its position.
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../contracts/text.ts';
import { fingerprintOf } from '../../guardrails/tickets.ts';
import type { Row } from '../rows.ts';
import { sitesOf, type Workflow } from '../workflow.ts';
import type { Identity, Journal } from './journal.ts';

export interface KnownRow extends Row {
  id: string;
  /** A digest of its cells, if it has no key. */
  digest?: string | undefined;
  /** Another row has the same content, so a lookup cannot say which of them it finds. */
  hasTwin: boolean;
}

const ID_CHARS = 20;
const plain = (text: string) => text.normalize('NFC').trim().replace(/\s+/g, ' ');
const sameHeader = (a = '', b = '') =>
  a.replace(/[^\p{L}\d]/gu, '').toLowerCase() === b.replace(/[^\p{L}\d]/gu, '').toLowerCase();

/** The identity for this run: the one that the journal has, if it has one. */
export function identityFor(stored: Identity | undefined, key: string | undefined, workflow: Workflow): Identity {
  const parameters = Object.keys(workflow.parameters);
  if (!stored) return { key, content: parameters.toSorted(), sites: sitesOf(workflow) };
  const next = 'Any other way, rows that were sent would look new. For a new start, name another --journal.';
  if (key !== undefined && !sameHeader(key, stored.key)) {
    const how = stored.key === undefined ? 'by their content' : `by the column ${quote(stored.key, 60)}`;
    throw new SurefootError('usage', `this batch's rows are known ${how}, so --key cannot change now`, { next });
  }
  const gone = stored.key === undefined ? stored.content.filter((name) => !parameters.includes(name)) : [];
  if (gone.length === 0) return stored;
  throw new SurefootError(
    'usage',
    `this batch's rows are known by their content, and the workflow no longer has ${gone.join(', ')}`,
    { next },
  );
}

export async function identify(rows: Row[], { key, content }: Identity, journal: Journal): Promise<KnownRow[]> {
  return key === undefined ? byContent(rows, content, journal) : byKey(rows);
}

/** Two rows with one key could be told apart only by their position. */
function byKey(rows: Row[]): KnownRow[] {
  const lines = new Map<string, number>();
  return rows.map((row) => {
    const id = plain(row.key ?? '').toLowerCase();
    if (!id || lines.has(id)) {
      const flaw = id ? `has the key of line ${lines.get(id)}, ${quote(id, 60)}` : 'has no key';
      throw new SurefootError('usage', `line ${row.line} ${flaw}`, { next: 'Give each row a key of its own.' });
    }
    lines.set(id, row.line);
    return { ...row, id, hasTwin: false };
  });
}

async function byContent(rows: Row[], content: string[], journal: Journal): Promise<KnownRow[]> {
  // The same cells give other values under another --dates, --column or type, and are still the row that was sent.
  const sent = new Map([...journal.rows].map(([id, { intent }]) => [intent?.cells, id.slice(0, ID_CHARS)]));
  const known: KnownRow[] = [];
  const families = new Map<string, KnownRow[]>();
  for (const row of rows) {
    const digest = await digestOf(row.cells);
    const id = sent.get(digest) ?? (await digestOf(content.map((name) => row.values[name] ?? '')));
    const each = { ...row, id, digest, hasTwin: false };
    known.push(each);
    if (!families.get(id)?.push(each)) families.set(id, [each]);
  }
  for (const [id, twins] of families) {
    const hasTwin = twins.length > 1 || journal.rows.has(`${id}-2`);
    for (const [at, twin] of twins.sort(byValues).entries())
      Object.assign(twin, { id: at > 0 ? `${id}-${at + 1}` : id, hasTwin });
  }
  return known;
}

const digestOf = async (texts: string[]) => (await fingerprintOf(texts.map(plain))).slice(0, ID_CHARS);

/** Twins may differ in a parameter that was added since the first run, and must not trade places when sorted. */
function byValues(one: Row, other: Row): number {
  const [a, b] = [JSON.stringify(one.values), JSON.stringify(other.values)];
  return Number(a > b) - Number(a < b);
}
