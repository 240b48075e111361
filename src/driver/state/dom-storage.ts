import type { Protocol } from 'devtools-protocol';
import type { CdpSession } from '../../contracts/ports.ts';

export type Area = 'localStorage' | 'sessionStorage';
/** A tab whose calls are bounded by a deadline. */
export type StorageSender = Pick<CdpSession, 'send'>;

export interface StorageItem {
  name: string;
  value: string;
}

/** An origin's local or session storage, reached through a tab that shows the origin. */
export class DomStorage {
  readonly origin: string;
  readonly area: Area;
  readonly #tab: StorageSender;
  readonly #storageId: Protocol.DOMStorage.StorageId;

  constructor(tab: StorageSender, origin: string, area: Area) {
    this.origin = origin;
    this.area = area;
    this.#tab = tab;
    this.#storageId = { securityOrigin: origin, isLocalStorage: area === 'localStorage' };
  }

  async items(): Promise<StorageItem[]> {
    const { entries } = await this.#tab.send('DOMStorage.getDOMStorageItems', { storageId: this.#storageId });
    return entries.map(([name = '', value = '']) => ({ name, value })).sort((a, b) => a.name.localeCompare(b.name));
  }

  /** Returns those that did not read back. Chrome drops what is over the quota without a word. */
  async set(items: StorageItem[]): Promise<StorageItem[]> {
    await Promise.all(
      items.map(({ name: key, value }) =>
        this.#tab.send('DOMStorage.setDOMStorageItem', { storageId: this.#storageId, key, value }),
      ),
    );
    const held = new Map((await this.items()).map(({ name, value }) => [name, value]));
    return items.filter(({ name, value }) => held.get(name) !== value);
  }

  /** Says whether it is gone. */
  async delete(key: string): Promise<boolean> {
    await this.#tab.send('DOMStorage.removeDOMStorageItem', { storageId: this.#storageId, key });
    return !(await this.items()).some(({ name }) => name === key);
  }

  /** Says whether it is empty. */
  async clear(): Promise<boolean> {
    await this.#tab.send('DOMStorage.clear', { storageId: this.#storageId });
    return (await this.items()).length === 0;
  }
}
