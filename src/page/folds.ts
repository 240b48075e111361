// Parts of a page that a snapshot folds whatever its budget, since their lines would tell the reader nothing.
import { firstIndexWhere, groupBy } from './collections.ts';
import type { Box } from './layout.ts';
import { FIELDS, TOGGLES } from './roles.ts';
import type { Item } from './structure.ts';

export interface Fold {
  items: Item[];
  why: 'alike' | 'as before' | 'inert';
}

const MENU =
  'nav, aside, header, footer, [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=menubar]';
/** A fold's own line costs as much as several. */
const LEAST_FOLDED = 6;
const TWINS = { least: 16, shown: 2 };
const MAX_MENU_LINES = 2000;

export function isNamelessTwin(item: Item, other: Item | undefined): boolean {
  const isNameless = !item.name || item.states.includes('unlabelled');
  const looksAlike =
    other?.role === item.role && other.name === item.name && String(other.states) === String(item.states);
  return isNameless && looksAlike && item.operable && !FIELDS.has(item.role) && !TOGGLES.has(item.role);
}

export const menuKeyOf = ({ role, name, states }: Item): string => [role, name, ...states].join(' ');

/** Returns the function that gives the outermost matching element around an item. */
function regionsOf(boxes: Box[], selector: string): (item: Item) => Box | undefined {
  const regions: Box[] = [];
  for (let at = 0; at < boxes.length; at++) {
    const box = boxes[at] as Box;
    if (box.end - box.index < LEAST_FOLDED || !box.element.matches(selector)) continue;
    regions.push(box);
    at = box.end - 1;
  }
  return ({ box: { index } }) => {
    const region = regions[firstIndexWhere(regions, ({ end }) => end > index)];
    return region && region.index <= index ? region : undefined;
  };
}

/**
 * `familiar` has the keys of the `menus` of the page before. A menu's fields stay, and so does any line of it that is new or has
 * changed. So does the whole of a page's own header or toolbar, which is inside its main content.
 */
export function foldsIn(boxes: Box[], items: Item[], familiar: string[] = []): { folds: Fold[]; menus: Item[] } {
  const inertAround = regionsOf(boxes, '[inert]');
  const menuAround = regionsOf(
    boxes,
    `:is(${MENU}):not(main *, [role=main] *, article *, form *, dialog *, [role=dialog] *)`,
  );
  const inMenus = items.filter(
    (item) =>
      menuAround(item) &&
      !FIELDS.has(item.role) &&
      !TOGGLES.has(item.role) &&
      !/^(alert|status|iframe|navigation)$/.test(item.role),
  );
  const known = new Set(familiar);
  const inert = items.filter(inertAround);
  const folds: Fold[] = [
    ...[...groupBy(inert, inertAround).values()].map((group): Fold => ({ items: group, why: 'inert' })),
    ...[
      ...groupBy(
        inMenus.filter((item) => known.has(menuKeyOf(item)) && !inertAround(item)),
        menuAround,
      ).values(),
    ].map((group): Fold => ({ items: group, why: 'as before' })),
  ].filter((fold) => fold.items.length >= LEAST_FOLDED);

  const taken = new Set(folds.flatMap((fold) => fold.items));
  const runs: Item[][] = [];
  for (const item of items.filter((each) => !taken.has(each))) {
    const run = runs.at(-1);
    if (run && isNamelessTwin(item, run[0])) run.push(item);
    else runs.push([item]);
  }
  for (const run of runs) if (run.length >= TWINS.least) folds.push({ items: run.slice(TWINS.shown), why: 'alike' });
  return { folds, menus: inMenus.slice(0, MAX_MENU_LINES) };
}
