// Plugins' widget adapters, as the driver takes them.
import { messageOf } from '../contracts/errors.ts';
import type { AdapterQuery, AddedAdapter, Hands } from '../driver/pipeline/added-adapter.ts';
import { quote } from '../text/text.ts';
import { sourceIn } from './description.ts';
import type { ThreadRequest } from './messages.ts';
import type { InstalledPlugin, Store } from './store.ts';

/** Short, so that an action still has time to go on without a plugin that hangs. */
const FIT_MS = 3000;

export async function findAdapter(store: Store, query: AdapterQuery): Promise<AddedAdapter | undefined> {
  const passOver = (error: unknown) => query.note(`went on without a plugin: ${messageOf(error)}`);
  try {
    for (const plugin of store.state.usable.filter(({ mounts }) => mounts.adapters.length > 0)) {
      const adapter = await adapterIn(plugin, store, query).catch(passOver);
      if (adapter) return adapter;
    }
  } catch (error) {
    passOver(error);
  }
  return undefined;
}

async function adapterIn(
  plugin: InstalledPlugin,
  store: Store,
  query: AdapterQuery,
): Promise<AddedAdapter | undefined> {
  const { deadline, verb, values } = query;
  const { tag, type, role, markup, placeholder, multiple, readOnly } = query.traits;
  const traits = { tag, type, role, markup, placeholder, multiple, readOnly };
  const soon = deadline.within(Math.min(FIT_MS, deadline.left / 3));
  const worker = await store.workerOf(plugin, soon);
  const at = Number(await worker.do({ do: 'fit', traits, verb, values }, soon));
  const adapter = plugin.mounts.adapters[at];
  return (
    adapter && {
      label: `the adapter ${quote(adapter.name)} of ${plugin.manifest.name}`,
      readBack: sourceIn(adapter.readBack),
      async set(hands) {
        await worker.do({ do: 'set', at, traits, values }, deadline.reserving(500), (asked) => serve(asked, hands));
      },
    }
  );
}

async function serve(request: ThreadRequest, hands: Hands): Promise<unknown> {
  if (request.for === 'read') return hands.read(request.source, request.args);
  if (request.for === 'click') return hands.click(request.text);
  return request.for === 'call' ? undefined : hands[request.for](String(request.text));
}
