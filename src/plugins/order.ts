// Which plugins can be loaded together, and in what order.
import type { PluginDescription } from './description.ts';
import type { Manifest } from './manifest.ts';

interface Candidate {
  manifest: Pick<Manifest, 'name' | 'dependsOn'>;
  mounts: { tools: Pick<PluginDescription['tools'][number], 'id'>[] };
}

export interface Order<Plugin> {
  /** In loading order: each plugin comes after its dependencies. */
  usable: Plugin[];
  /** Why each remaining plugin is left out, by its name. */
  troubles: Map<string, string>;
}

/** If two plugins have the same tool id, the earlier one keeps it. `taken` are the ids of Surefoot's own tools. */
export function orderOf<Plugin extends Candidate>(plugins: Plugin[], taken: string[]): Order<Plugin> {
  const byName = new Map(plugins.map((plugin) => [plugin.manifest.name, plugin]));
  const owners = new Map(taken.map((id) => [id, 'Surefoot']));
  const usable = new Set<Plugin>();
  const troubles = new Map<string, string>();

  const troubleOf = ({ manifest: { name, dependsOn }, mounts }: Plugin, way: string[]) => {
    for (const needed of dependsOn) {
      const dependency = byName.get(needed);
      if (!dependency) return `it depends on ${needed}, which has not been added`;
      if (way.includes(needed)) {
        const cycle = way.slice(way.indexOf(needed));
        for (const each of cycle) troubles.set(each, `it is in a cycle: ${[...cycle, needed].join(' → ')}`);
      } else visit(dependency, way);
      if (!usable.has(dependency)) return troubles.get(name) ?? `it depends on ${needed}, which is left out`;
    }
    const clash = mounts.tools.find(({ id }) => owners.has(id));
    return clash && `${owners.get(clash.id)} has a tool ${clash.id} already`;
  };
  const visit = (plugin: Plugin, way: string[]): void => {
    const { name } = plugin.manifest;
    if (usable.has(plugin) || troubles.has(name)) return;
    const trouble = troubleOf(plugin, [...way, name]);
    if (trouble) return void troubles.set(name, trouble);
    for (const { id } of plugin.mounts.tools) owners.set(id, name);
    usable.add(plugin);
  };
  for (const plugin of byName.values()) visit(plugin, []);
  return { usable: [...usable], troubles };
}
