import type { Box, Run } from './layout.ts';
import { CONTAINERS } from './roles.ts';

/** What becomes one line of a snapshot. */
export interface Item {
  role: string;
  name: string;
  states: string[];
  value?: string;
  /** The value of an unmasked secret field, such as a card number. Verdicts use it, and no line shows it. */
  secretValue?: string;
  /** Whether it gets a ref. */
  operable: boolean;
  /** It is a container by its role, and is pressed to show its content. */
  isTrigger?: boolean;
  element: Element;
  /** The element, or for text the first text node: what stays the same from one walk to the next. */
  node: Node;
  box: Box;
  /** For text, the runs that it spans, and which of its first run's lines it is. */
  first?: Run;
  last?: Run;
  piece?: { at: number; of: number };
  parent?: Item;
  depth: number;
  index: number;
}

const WORTHLESS_UNNAMED = new Set(['form', 'search', 'region', 'group']);
const RECORDS = new Set(['listitem', 'article']);
const NAMED_BY_FIRST_TEXT = new Set([
  'heading',
  'alert',
  'status',
  'log',
  'listitem',
  'article',
  'dialog',
  'alertdialog',
]);
const SEPARATOR = /^[.,;:|·•*()[\]/–—-]{1,3}$/;

/** Drops the containers that add nothing, lets others take their first text as a name, and numbers the rest. */
export function prune(items: Item[]): Item[] {
  const content = new Map<Item | undefined, { count: number; operable: boolean; first: Item }>();
  const dropped = new Set<Item>();

  for (const item of items.toReversed()) {
    const inside = content.get(item);
    let passedUp = { count: 1, operable: item.operable || inside?.operable === true, first: item };
    if (isWorthless(item, inside)) {
      dropped.add(item);
      if (!inside) continue;
      passedUp = inside;
    } else if (inside?.first.role === 'text' && !item.name && NAMED_BY_FIRST_TEXT.has(item.role)) {
      item.name = inside.first.name;
      item.operable ||= inside.first.operable;
      dropped.add(inside.first);
    }
    const later = content.get(item.parent);
    content.set(item.parent, {
      count: passedUp.count + (later?.count ?? 0),
      operable: passedUp.operable || later?.operable === true,
      first: passedUp.first,
    });
  }

  const kept: Item[] = [];
  for (const item of items) {
    if (item.parent && dropped.has(item.parent)) item.parent = item.parent.parent;
    if (dropped.has(item)) continue;
    item.depth = item.parent ? item.parent.depth + 1 : 0;
    item.index = kept.push(item) - 1;
  }
  return kept;
}

function isWorthless(item: Item, inside?: { count: number; operable: boolean; first: Item }): boolean {
  if (item.role === 'text') return SEPARATOR.test(item.name) && item.first?.gap !== '\n';
  if (!CONTAINERS.has(item.role) || item.isTrigger) return false;
  if (!inside) return !item.name || !/^(row|dialog|alertdialog)$/.test(item.role);
  if (item.name || item.operable) return false;
  if (RECORDS.has(item.role)) return inside.count < 2 || !inside.operable || inside.first.role !== 'text';
  return WORTHLESS_UNNAMED.has(item.role);
}
