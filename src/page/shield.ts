// Runs before a site's own scripts in the tab of a second look. It copies in the caller's session storage, and stops
// the site from affecting the caller's tab or the server.
import type { ShieldTerms } from '../contracts/display.ts';

declare const LOOK: ShieldTerms;

const { origin, sessionItems, values } = LOOK;
const nothing = () => undefined;

function replace<Owner extends object>(
  owner: Owner,
  name: keyof Owner,
  by: (original: never, self: never, args: never) => unknown,
): void {
  Object.assign(owner, { [name]: new Proxy(owner[name] as never, { apply: by as never }) });
}

/** A storage of its own, which starts with the items of another. */
function copyOf(storage: Storage): Storage {
  const items = new Map<string, string>(Object.entries(storage));
  const members = {
    getItem: (name: string) => items.get(String(name)) ?? null,
    setItem: (name: string, value: string) => void items.set(String(name), String(value)),
    removeItem: (name: string) => void items.delete(String(name)),
    clear: () => items.clear(),
    key: (at: number) => [...items.keys()][at] ?? null,
    get length() {
      return items.size;
    },
  };
  return new Proxy(Object.create(Storage.prototype), {
    get: (_, name: string) => (name in members ? Reflect.get(members, name) : items.get(name)),
    set: (_, name: string, value) => Boolean(items.set(name, String(value))),
    has: (_, name: string) => name in members || items.has(name),
    deleteProperty: (_, name: string) => items.delete(name) || true,
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, name: string) =>
      items.has(name) ? { value: items.get(name), enumerable: true, configurable: true } : undefined,
  });
}

/** A site whose write is refused may sign the user out. These are the ways in which that would reach other tabs. */
function keepStorageApart(): void {
  if (self.origin !== 'null') Object.defineProperty(window, 'localStorage', { value: copyOf(localStorage) });
  replace(BroadcastChannel.prototype, 'postMessage', nothing);
  Object.defineProperty(Document.prototype, 'cookie', { set: nothing });
}

/** The driver refuses the tab's writes. These would get past it: on a socket, in a popup, or as the tab closes. */
function keepWritesIn(): void {
  replace(
    WebSocket.prototype,
    'send',
    (original: () => void, self: WebSocket, args: [string | BufferSource | Blob]) => {
      const [data] = args;
      const text = typeof data === 'string' ? data : data instanceof Blob ? '' : new TextDecoder().decode(data);
      if (!values.some((value) => text.includes(value))) Reflect.apply(original, self, args);
    },
  );
  replace(Navigator.prototype, 'sendBeacon', () => true);
  replace(window, 'open', () => null);
  for (const type of ['beforeunload', 'pagehide', 'unload', 'visibilitychange'])
    addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true });
  Object.assign(window, { alert: nothing, confirm: () => false, prompt: () => null });
}

keepWritesIn();
keepStorageApart();
if (location.origin === origin) for (const [name, value] of sessionItems) sessionStorage.setItem(name, value);
