// Finds the same kind of path in a tree again and again, and reads only the folders that have changed in between.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { entryAt } from '../../system/paths.ts';

interface Listing {
  /** Undefined if the folder had only just changed, since a second change could get the same timestamp. */
  stamp: string | undefined;
  found: string[];
  folders: string[];
}

/** The coarsest timestamp resolution of any file system. */
const TICK_MS = 2000;

export class Finder {
  readonly #root: string;
  readonly #skips: RegExp;
  readonly #isWanted: (path: string) => boolean;
  #listings = new Map<string, Listing>();

  /**
   * `isWanted` must depend on the path alone. Links are not followed, and folders that match `skips` are not
   * entered.
   */
  constructor(root: string, skips: RegExp, isWanted: (path: string) => boolean) {
    this.#root = root;
    this.#skips = skips;
    this.#isWanted = isWanted;
  }

  /** The matching paths as of now. A file watcher would be cheaper, but can be late or miss a change. */
  find(): string[] {
    const listings = new Map([[this.#root, this.#listingOf(this.#root)]]);
    for (const { folders } of listings.values())
      for (const folder of folders) listings.set(folder, this.#listingOf(folder));
    this.#listings = listings;
    return [...listings.values()].flatMap(({ found }) => found);
  }

  #listingOf(folder: string): Listing {
    const now = Date.now();
    const entry = entryAt(folder);
    if (!entry?.isDirectory()) return { stamp: undefined, found: [], folders: [] };
    // ctime, because a program can set mtime back.
    const stamp = `${entry.ino} ${entry.ctimeMs}`;
    const known = this.#listings.get(folder);
    if (known?.stamp === stamp) return known;

    const entries = readdirSync(folder, { withFileTypes: true });
    const pathOf = ({ name }: { name: string }) => join(folder, name);
    return {
      stamp: now - entry.ctimeMs > TICK_MS ? stamp : undefined,
      found: entries.map(pathOf).filter(this.#isWanted),
      folders: entries.filter((each) => each.isDirectory() && !this.#skips.test(each.name)).map(pathOf),
    };
  }
}
