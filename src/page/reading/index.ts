import type { NodeId } from '../../contracts/lines.ts';
import { MAX_DOCUMENT_CHARS, type ReadingEngine } from '../../contracts/reading.ts';
import type { Box } from '../layout.ts';
import { elementOf } from '../nodes.ts';
import { currentView } from '../view.ts';
import { datasetsIn } from './datasets.ts';
import { fitPicture } from './encoding.ts';
import { furnitureOf } from './furniture.ts';
import { drawLazyParts, releaseLazyParts } from './lazy.ts';
import { markdownOf } from './markdown.ts';
import { attributeOf, detailsOf, markupOf } from './markup.ts';
import { isSpent, pagerIn } from './pagers.ts';
import { endPick, pick } from './picker.ts';
import { boxThrough, bringIntoView, controlsOf, label, layOutAgain, shownPart } from './picture.ts';
import { scrollBack, scrollList } from './scrolling.ts';
import { awaitDrawing, endSecretWatch, watchSecrets } from './secret-watch.ts';
import { stretchIn } from './surroundings.ts';
import { unveil, veil } from './veil.ts';

const rootOf = (scope?: NodeId) => (scope ? elementOf(scope) : document.documentElement);
/** One character too many tells the driver that there was more. */
const bounded = (text: string) => text.slice(0, MAX_DOCUMENT_CHARS + 1);

export const readingEngine: ReadingEngine = {
  markdown(scope, mainOnly) {
    const { layout } = currentView();
    const box = layout.boxOf.get(rootOf(scope));
    if (!box) return { text: '', trimmed: false };
    const furniture = mainOnly ? furnitureOf(layout) : new Set<Box>();
    const main = furniture.size > 0 ? markdownOf(layout, box, furniture) : '';
    const trimmed = main !== '' && [...furniture].some(({ from, to }) => to > from);
    return { text: bounded(main || markdownOf(layout, box, new Set())), trimmed };
  },
  datasets(scope, like) {
    const view = currentView();
    const box = view.layout.boxOf.get(rootOf(scope));
    return box ? datasetsIn(view, box, like) : { others: [] };
  },
  pagerIn(node) {
    const view = currentView();
    const box = view.layout.boxOf.get(elementOf(node));
    return box && pagerIn(view, stretchIn(view.layout, box).slice(1), true)?.pager;
  },
  scrollList: (node, axis, position) => scrollList(elementOf(node), axis, position),
  scrollBack,
  markup(scope) {
    const { doctype } = document;
    return bounded((doctype && !scope ? `<!DOCTYPE ${doctype.name}>\n` : '') + markupOf(rootOf(scope)));
  },
  details: (node, maxChars) => detailsOf(currentView(), elementOf(node), maxChars),
  attribute(nodes, name) {
    let left = MAX_DOCUMENT_CHARS;
    return attributeOf(nodes.map(elementOf), name).flatMap((value) => {
      const kept = left < 0 ? [] : [bounded(value)];
      left -= value.length + 1;
      return kept;
    });
  },
  isSpent: (node) => isSpent(elementOf(node)),

  bringIntoView: (node) => bringIntoView(currentView(), elementOf(node)),
  shownPart: (node) => shownPart(currentView(), elementOf(node)),
  controls: (inViewport, max) => controlsOf(currentView(), inViewport, max),
  boxesThrough: (frame, boxes) => boxes.map((box) => boxThrough(elementOf(frame) as HTMLElement, box)),
  label,
  fitPicture,
  drawLazyParts: (maxHeight, forMs) => drawLazyParts(currentView(), maxHeight, forMs),
  releaseLazyParts,
  layOutAgain,
  veil,
  unveil,
  watchSecrets,
  awaitDrawing,
  endSecretWatch,

  pick: (chosen, prompt) => pick(chosen.map(elementOf), prompt),
  endPick,
};
