// An element as a workflow stores it, and finds it again: by words, never by ids, classes or position.
import type { Meaning } from '../contracts/engine.ts';
import { wordsAround } from './identity.ts';
import { FIELDS } from './roles.ts';
import { isSecret } from './states.ts';
import type { Item } from './structure.ts';
import type { View } from './view.ts';

const MAX_COMPARED = 300;
const MAX_WORDS_CHARS = 200;

/** The names of the groups around it, innermost first, and then the texts of its record. */
export function contextOf(view: View, item: Item): string[] {
  const names = [];
  for (let around = item.parent; around; around = around.parent) if (around.role !== 'row') names.push(around.name);
  return [...names, ...wordsAround(view, item)].filter(
    (text) => text && text !== item.name && text.length < MAX_WORDS_CHARS,
  );
}

export function meaningOf(view: View, element: Element): Meaning {
  const item = view.itemFor(element);
  const context = contextOf(view, item);
  const others = view.namesakes(item).filter((other) => other.element !== element);
  const shared = new Set(others.slice(0, MAX_COMPARED).flatMap((other) => contextOf(view, other)));
  return {
    role: item.role,
    name: item.name,
    listed: item.index >= 0,
    field: FIELDS.has(item.role),
    secret: isSecret(element),
    context,
    alone: others.length === 0,
    apart: context.find((text) => !shared.has(text)),
  };
}
