// A row is known by its key, or else by its content and how often that has come before. Never by its position.
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../contracts/text.ts';
import { fingerprintOf } from '../../guardrails/tickets.ts';
import type { Row } from '../rows.ts';
import type { Identity } from './journal.ts';

export interface KnownRow extends Row {
  id: string;
  /** Another row has the same content, so a lookup cannot say which of them it finds. */
  hasTwin: boolean;
}

const ID_CHARS = 20;
const plain = (text: string) => text.normalize('NFC').trim().replace(/\s+/g, ' ');
const sameHeader = (a = '', b = '') =>
  a.replace(/[^\p{L}\d]/gu, '').toLowerCase() === b.replace(/[^\p{L}\d]/gu, '').toLowerCase();

/** The identity for this run: the one that the journal has, if it has one. */
export function identityFor(stored: Identity | undefined, key: string | undefined, parameters: string[]): Identity {
  if (!stored) return { key, content: parameters.toSorted() };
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

export async function identify(rows: Row[], { content }: Identity): Promise<KnownRow[]> {
  const seen = new Map<string, number>();
  const known = [];
  for (const row of rows) {
    const hash =
      row.key === undefined ? await fingerprintOf(content.map((name) => plain(row.values[name] ?? ''))) : undefined;
    const stem = hash?.slice(0, ID_CHARS) ?? plain(row.key ?? '').toLowerCase();
    const occurrence = (seen.get(stem) ?? 0) + 1;
    seen.set(stem, occurrence);
    known.push({ row, stem, id: occurrence > 1 ? `${stem}-${occurrence}` : stem });
  }
  return known.map(({ row, stem, id }) => ({ ...row, id, hasTwin: seen.get(stem) !== 1 }));
}
