const MAX_ENTRIES = 1000;

/** The latest entries of a log. Ids rise through the session, and are never used again. */
export class Backlog<Entry extends object> {
  /** How many entries have made room for newer ones since it was last cleared. */
  dropped = 0;
  #entries: (Entry & { id: number })[] = [];
  #lastId = 0;

  get entries(): readonly (Entry & { id: number })[] {
    return this.#entries;
  }

  add(entry: Entry): Entry & { id: number } {
    const numbered = Object.assign(entry, { id: ++this.#lastId });
    if (this.#entries.push(numbered) > MAX_ENTRIES) {
      this.#entries.shift();
      this.dropped++;
    }
    return numbered;
  }

  /** Returns how many there were. */
  clear(): number {
    this.dropped = 0;
    return this.#entries.splice(0).length;
  }
}
