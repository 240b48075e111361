// What surrounds a page's content: navigation, headers, footers, sidebars, cookie banners. What is in doubt is content.
import { says } from '../../lexicon/match.ts';
import { groupBy } from '../collections.ts';
import { type Box, contains, isSeen, type Layout, textIn } from '../layout.ts';
import { DIALOG } from '../roles.ts';
import { boxesAround, boxesIn } from './values.ts';

const MAIN = 'main, [role=main]';
const SECTION = `${MAIN}, article, [role=article], section, li, tr, blockquote, figure, ${DIALOG}`;
const LANDMARK = 'nav, search, [role=navigation], [role=search], [role=banner], [role=contentinfo], [role=menubar]';
const EDGE = 'header, footer, aside, [role=complementary]';
// Without landmarks, only ids and classes mark these parts. A whole name must match: "with-sidebar" is content.
const named = (names: string) =>
  new RegExp(
    `(^| )((site|page|main|global|top|left|right|primary)[-_]?)?(${names})([-_]?(bar|links|wrapper))?( |$)`,
    'i',
  );
const EDGE_NAME = named('footer|side|masthead|ads?|advert|advertisement|newsletter');
const LINKS_NAME = named('nav|navigation|menu|header|top|breadcrumbs?|share|social|related');
const MAX_BANNER_CHARS = 1500;
const MIN_PROSE_CHARS = 80;

/** The outermost boxes that are not content. */
export function furnitureOf(layout: Layout): Set<Box> {
  const { boxes, runs } = layout;
  const { plain, linked } = measure(layout);
  const [root] = boxes;
  const furniture = new Set<Box>();
  if (!root) return furniture;

  const all = (selector: string) => boxes.filter((box) => isSeen(box) && box.element.matches(selector));
  const isWithin = (box: Box, selector: string) =>
    boxesAround(box).some((at) => at !== box && at.element.matches(selector));
  const namesakes = groupBy(boxes, namesOf);
  const isNamed = (box: Box, names: RegExp) => names.test(namesOf(box)) && namesakes.get(namesOf(box))?.length === 1;
  const isEdge = (box: Box) => box.element.matches(EDGE) || isNamed(box, EDGE_NAME);

  const mains = all(MAIN);
  const headings = all('h1');
  const title =
    headings.find((box) => isWithin(box, `${MAIN}, article`)) ??
    headings.find((box) => !boxesAround(box).some((at) => isEdge(at) || isNamed(at, LINKS_NAME))) ??
    headings.find((box) => linked(box) === 0);
  const prose = runs.filter((run) => run.seen && run.text.length >= MIN_PROSE_CHARS);
  const [start, end] = [Math.min(title?.from ?? runs.length, prose[0]?.index ?? runs.length), prose.at(-1)?.index];

  /** A row of short links, or a line of copyright, that stands before or after all prose. */
  const isBareEdge = (box: Box) => {
    if (mains.length > 0 || end === undefined || isWithin(box, SECTION)) return false;
    const isAfter = box.from > end;
    if (isAfter && box.to === runs.length && plain(box) < 150 && /©|rights reserved/i.test(textIn(layout, box, 300)))
      return true;
    if ((!isAfter && box.to > start) || linked(box) < 4 * plain(box)) return false;
    const links = boxesIn(layout, box).filter(({ element }) => element.localName === 'a').length;
    const isOneLine = runs.slice(box.from + 1, box.to).every((run) => run.gap !== '\n');
    return links >= 3 && linked(box) < links * 25 && (!isAfter || isOneLine);
  };
  const isFurniture = (box: Box) => {
    if (isCookieBanner(layout, box, plain(box))) return true;
    if (plain(box) > plain(root) / 2 && plain(box) > linked(box) && mains.length === 0) return false;
    if (box.element.matches(LANDMARK)) return true;
    if (isEdge(box) && !isWithin(box, SECTION)) return true;
    const mayBeLinks = isNamed(box, LINKS_NAME) || (isEdge(box) && !box.element.matches('header, footer'));
    if (mayBeLinks) return linked(box) > plain(box) && !isWithin(box, 'li, tr');
    return isBareEdge(box);
  };

  const kept = [...mains, ...(title ? [title] : [])];
  const sweep = (drops: (box: Box) => boolean) => {
    for (let box = boxes[1]; box; ) {
      const at: Box = box;
      const goes = furniture.has(at) || (!kept.some((inner) => contains(at, inner)) && drops(at));
      if (goes) furniture.add(at);
      box = boxes[goes ? at.end : at.index + 1];
    }
  };
  sweep((box) => box.to > box.from && isFurniture(box));

  // A <main> is believed only if it holds most of what is left.
  const sum = (some: Iterable<Box>) => [...some].reduce((total, box) => total + plain(box), 0);
  if (sum(mains) > 0.6 * (plain(root) - sum(furniture))) {
    kept.push(...all(`article, table, [role=alert], ${DIALOG}`).filter((box) => !isWithin(box, MAIN)));
    sweep((box) => !kept.some((outer) => contains(outer, box)));
  }
  return furniture;
}

function namesOf({ element }: Box): string {
  return `${element.getAttribute('id') ?? ''} ${element.getAttribute('class') ?? ''}`;
}

/** How many characters show in a box, outside links and inside them. */
function measure({ boxes, runs }: Layout): Record<'plain' | 'linked', (box: Box) => number> {
  const inLink: boolean[] = [];
  for (const { index, element, parent } of boxes)
    inLink[index] = element.localName === 'a' || !!inLink[parent?.index ?? -1];
  const counter = (linked: boolean) => {
    let total = 0;
    const before = [0];
    for (const { seen, box, text } of runs) {
      if (seen && inLink[box.index] === linked) total += text.length;
      before.push(total);
    }
    return ({ from, to }: Box) => (before[to] ?? 0) - (before[from] ?? 0);
  };
  return { plain: counter(false), linked: counter(true) };
}

function isCookieBanner(layout: Layout, box: Box, chars: number): boolean {
  const { element } = box;
  if (chars > MAX_BANNER_CHARS || box.end - box.index < 2) return false;
  const text = textIn(layout, box);
  if (!/cookie/i.test(text) || !says(text, 'consent')) return false;
  const floats = element.matches(DIALOG) || /fixed|sticky/.test(getComputedStyle(element).position);
  const isNamed = /cookie|consent|gdpr/i.test(namesOf(box)) && !element.matches('section, article');
  return (floats || isNamed) && element.querySelector('button, a, input, [role=button]') !== null;
}
