// A row is known by its key, or else by its content and how often that has come before. Never by its position.
import { advise, flag } from '../contracts/advice.ts';
import { SurefootError } from '../contracts/errors.ts';
import { digestOf } from '../text/digest.ts';
import { quote } from '../text/text.ts';
import type { Row } from '../workflows/rows.ts';
import { sitesOf, type Workflow } from '../workflows/workflow.ts';
import type { Doubt } from '../workflows/yardstick.ts';
import type { Journal, RowIdentity } from './journal.ts';

export interface KnownRow extends Row {
  id: string;
  /** A digest of its cells, if it has no key. */
  digest?: string | undefined;
  /** Another row has the same content, so a lookup cannot say which of them it finds. */
  hasTwin: boolean;
  /** Why it may be on the site already, though the journal does not have it. */
  repeats?: Doubt | undefined;
}

const ID_CHARS = 20;
const START_ANEW = advise`Any other way, rows that were sent would look new. For a new start, name another ${flag('journal')}.`;
const plain = (text: string) => text.normalize('NFC').trim().replace(/\s+/g, ' ');
/** As keys are compared. */
export const folded = (text = ''): string => plain(text).toLowerCase();
const sameHeader = (a = '', b = '') =>
  a.replace(/[^\p{L}\d]/gu, '').toLowerCase() === b.replace(/[^\p{L}\d]/gu, '').toLowerCase();

/** The identity for this run: the one that the journal has, if it has one. */
export function identityFor(stored: RowIdentity | undefined, key: string | undefined, workflow: Workflow): RowIdentity {
  if (!stored) return { key, content: Object.keys(workflow.parameters).toSorted(), sites: sitesOf(workflow) };
  if (key !== undefined && !sameHeader(key, stored.key)) {
    const how = stored.key === undefined ? 'by their content' : `by the column ${quote(stored.key, 60)}`;
    throw new SurefootError('usage', advise`this batch's rows are known ${how}, so ${flag('key')} cannot change now`, {
      cause: 'batch-key-fixed',
      next: START_ANEW,
    });
  }
  return stored;
}

/** If a parameter was renamed since the batch began, its column is also looked for under the old name. */
export function withFormerColumns({ parameters }: Workflow, { content }: RowIdentity): Workflow['parameters'] {
  const gone = content.filter((name) => !Object.hasOwn(parameters, name));
  const [heir, ...others] = Object.entries(parameters).filter(([name]) => !content.includes(name));
  if (gone.length !== 1 || !heir || others.length > 0) return parameters;
  const [name, terms] = heir;
  return { ...parameters, [name]: { ...terms, columns: [...(terms.columns ?? []), ...gone] } };
}

/** The present names of the parameters that make up a row's content. A renamed one still has the values that were sent. */
function presentNames(content: string[], rows: Row[], journal: Journal): string[] {
  const names = Object.keys(rows[0]?.values ?? {});
  const free = new Set(names.filter((name) => !content.includes(name)));
  return content.map((former) => {
    if (names.includes(former) || rows.length === 0) return former;
    const sent = new Set([...journal.rows.values()].flatMap(({ intent }) => intent?.values[former] || []));
    const shared = (name: string) =>
      new Set(rows.map(({ values }) => values[name] ?? '').filter((value) => sent.has(value))).size;
    const [best, second] = [...free].map((name) => ({ name, count: shared(name) })).sort((a, b) => b.count - a.count);
    if (best && best.count > (second?.count ?? -1) && free.delete(best.name)) return best.name;
    throw new SurefootError(
      'usage',
      `this batch's rows are known by their content, and the workflow no longer has ${former}`,
      { cause: 'batch-lost-parameter', about: { name: former }, next: START_ANEW },
    );
  });
}

export async function identify(rows: Row[], { key, content }: RowIdentity, journal: Journal): Promise<KnownRow[]> {
  return key === undefined ? byContent(rows, presentNames(content, rows, journal), journal) : byKey(rows);
}

/** Two rows with one key could be told apart only by their position. */
function byKey(rows: Row[]): KnownRow[] {
  const lines = new Map<string, number>();
  return rows.map((row) => {
    const id = folded(row.key);
    if (!id || lines.has(id)) {
      const flaw = id ? `has the key of line ${lines.get(id)}, ${quote(id, 60)}` : 'has no key';
      throw new SurefootError('usage', `line ${row.line} ${flaw}`, {
        cause: 'row-key',
        about: { line: row.line },
        next: 'Give each row a key of its own.',
      });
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
    const digest = await idOf(row.cells);
    const id = sent.get(digest) ?? (await idOf(content.map((name) => row.values[name] ?? '')));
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

const idOf = async (texts: string[]) => (await digestOf(texts.map(plain))).slice(0, ID_CHARS);

/** Twins may differ in a parameter that was added since the first run, and must not trade places when sorted. */
function byValues(one: Row, other: Row): number {
  const [a, b] = [JSON.stringify(one.values), JSON.stringify(other.values)];
  return Number(a > b) - Number(a < b);
}
