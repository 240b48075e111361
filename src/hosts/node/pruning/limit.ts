// The limit on what piles up. It removes nothing until the space is needed, and nothing that was there before it.
import { join, relative, sep } from 'node:path';
import { readRecord, writeRecord } from '../records.ts';
import { settingsIn } from '../settings.ts';
import { type ByProduct, byProductsIn } from './by-products.ts';
import { bytesOf, DAY_MS, KEPT_DAYS, olderThan, remove, tally } from './prune.ts';

const DEFAULT_MB = 1000;

/** If it is lost or damaged, a new one spares all that is there. */
interface LimitRecord {
  version: 1;
  /** When the limit began in this home. */
  since: number;
  /** What was there then. Its times would not do, since resuming a chat or copying the home renews them. */
  spared: string[];
  checkedAt: number;
}

/** Looks once a day at most. Returns a note if it removed anything. */
export async function keepWithinLimit(home: string): Promise<string[]> {
  const file = join(home, 'pruning.json');
  const nameOf = ({ path }: ByProduct) => relative(home, path).replaceAll(sep, '/');
  const now = Date.now();
  const record = readRecord<LimitRecord>(file);
  if (!record || !Array.isArray(record.spared)) {
    writeRecord<LimitRecord>(file, { version: 1, since: now, spared: byProductsIn(home).map(nameOf), checkedAt: now });
    return [];
  }
  if (Math.abs(now - record.checkedAt) < DAY_MS) return [];
  const { pruneAboveMB = DEFAULT_MB } = settingsIn(home).config.read();
  if (pruneAboveMB === 'never') return [];
  writeRecord(file, { ...record, checkedAt: now });

  const spared = new Set(record.spared);
  const counted = byProductsIn(home).filter((each) => each.writtenAt > record.since && !spared.has(nameOf(each)));
  if (bytesOf(counted) <= pruneAboveMB * 1e6) return [];
  const { due, needed } = await olderThan(KEPT_DAYS, home, counted);
  // What can never go must not crowd out all the rest.
  const { removed } = await remove(firstOf(due, bytesOf(counted) - bytesOf(needed) - pruneAboveMB * 1e6));
  if (removed.length === 0) return [];
  return [
    `removed the oldest ${tally(removed)} from Surefoot's home, to stay within ${pruneAboveMB} MB; the user can change that with \`surefoot config set pruneAboveMB\``,
  ];
}

/** As few from the start as take up that many bytes. */
function firstOf(all: ByProduct[], bytes: number): ByProduct[] {
  let left = bytes;
  return all.filter((each) => {
    const isWanted = left > 0;
    left -= each.bytes;
    return isWanted;
  });
}
