import type { Branch } from '../../contracts/widgets.ts';
import { idOf } from '../nodes.ts';
import { closest, selfAndAncestors } from '../tree.ts';
import type { View } from '../view.ts';

/** A tree either numbers its levels, or puts each branch's entries in a group. */
function levelOf(entry: Element, tree: Element | undefined): number {
  const around = [...selfAndAncestors(entry)];
  return (
    Number(entry.ariaLevel) ||
    1 + around.slice(0, around.indexOf(tree as Element)).filter(({ role }) => role === 'group').length
  );
}

/** The entries one level under a tree, or under one of its entries. */
export function branchesOf(view: View, outer: Element): Branch[] {
  const tree = closest(outer, '[role=tree]');
  const entries = view.items
    .filter(({ role, element }) => role === 'treeitem' && closest(element, '[role=tree]') === tree)
    .map((item) => ({ item, level: levelOf(item.element, tree) }));
  const at = entries.findIndex(({ item }) => item.element === outer);
  const level = entries[at]?.level ?? Math.min(...entries.map((entry) => entry.level)) - 1;
  const later = entries.slice(at + 1);
  const end = later.findIndex((entry) => entry.level <= level);
  return (end < 0 ? later : later.slice(0, end))
    .filter((entry) => entry.level === level + 1)
    .map(({ item }) => ({ node: idOf(item.element), name: item.name, collapsed: item.states.includes('collapsed') }));
}
