import type { Located } from '../contracts/engine.ts';
import type { Line } from '../contracts/lines.ts';
import type { Selector } from '../contracts/target.ts';
import { nearest } from '../text/nearest.ts';
import { tidy } from '../text/text.ts';
import { loneLine } from './handles.ts';
import { isSeen, textIn } from './layout.ts';
import { contextOf } from './meaning.ts';
import { idOf } from './nodes.ts';
import { CONTROLS, FIELDS, roleOf, TOGGLES } from './roles.ts';
import { boxAround, occurrences, patternOf } from './search.ts';
import { closest, labelsOf, parentOf } from './tree.ts';
import type { View } from './view.ts';

const MAX_LISTED = 8;

export function locate(view: View, selectors: Selector[], scope?: Element, listed = 0): Located {
  const located: Located = { visible: [], count: 0, hidden: [], hiddenCount: 0, all: [], frames: [] };
  const malformed = selectors.find((selector) => !parses(selector));
  if (malformed) return { ...located, malformed: `it is not valid ${malformed.by === 'css' ? 'CSS' : 'XPath'}` };

  const frames = view.items.filter((item) => item.role === 'iframe').map((item) => item.element);
  let scopes = scope && new Set([scope]);
  for (const [from, selector] of selectors.entries()) {
    if (selector.by === 'nth') {
      scopes = new Set(nthOf(view, [...(scopes ?? [])], selector.index));
      continue;
    }
    const within = scopes;
    const isAtOrIn = (element?: Element) => !within || closest(element, (at) => within.has(at)) !== undefined;
    located.frames.push(...frames.filter(isAtOrIn).map((frame) => ({ node: idOf(frame), from })));
    scopes = new Set(
      select(view, selector, within, selector.by === 'css' ? (element) => isAtOrIn(parentOf(element)) : isAtOrIn),
    );
  }

  const all = [...(scopes ?? [])];
  const visible = all.filter((element) => isVisible(view, element));
  const hidden = all.filter((element) => !isVisible(view, element));
  const matches = (elements: Element[]) =>
    elements
      .slice(0, MAX_LISTED)
      .map((element) => ({ node: idOf(element), line: loneLine(view, view.itemFor(element)) }));
  return {
    ...located,
    visible: matches(visible),
    count: visible.length,
    hidden: visible.length > 0 ? [] : matches(hidden),
    hiddenCount: hidden.length,
    all: all.slice(0, listed).map((element) => ({ node: idOf(element), visible: isVisible(view, element) })),
  };
}

/** Only those that show are counted, in the order of the page. */
function nthOf(view: View, matches: Element[], index: number): Element[] {
  const placed = matches.flatMap((element) =>
    isVisible(view, element) ? { element, at: view.itemFor(element).box.index } : [],
  );
  return [placed.sort((a, b) => a.at - b.at).at(index)?.element ?? []].flat();
}

export function isVisible(view: View, element: Element): boolean {
  return view.listed(element) !== undefined || isSeen(view.layout.boxOf.get(element));
}

function parses(selector: Selector): boolean {
  try {
    if (selector.by === 'xpath')
      document.evaluate(selector.query, document.createElement('p'), null, XPathResult.FIRST_ORDERED_NODE_TYPE);
    if (selector.by !== 'css') return true;
    document.createDocumentFragment().querySelector(selector.query);
    // Browsers close whatever is left open at the end, which would turn a typo into another selector.
    document.createDocumentFragment().querySelector(`${selector.query}, ${selector.query}`);
    return CSS.supports(`selector(:is(${selector.query})) and (color: red)`);
  } catch {
    return false;
  }
}

function select(
  view: View,
  selector: Exclude<Selector, { by: 'nth' }>,
  scopes: Set<Element> | undefined,
  inScope: (element: Element) => boolean,
): Element[] {
  switch (selector.by) {
    case 'css':
      return [document, ...view.layout.roots]
        .flatMap((root) => [...root.querySelectorAll(selector.query)])
        .filter(inScope);
    case 'xpath':
      return [...(scopes ?? [document])].flatMap((scope) => byXPath(selector.query, scope));
    case 'text': {
      const among = (candidates: [Element, string][]) =>
        closestNamed(
          candidates.filter(([element]) => inScope(element)),
          selector.query,
          selector.whole,
        );
      const shown = among(byText(view, selector.query));
      return shown.length > 0 ? shown : among(byHiddenText(view, selector.query));
    }
    case 'label': {
      const labelled = view.items.filter(
        ({ role, element, operable }) =>
          inScope(element) && (FIELDS.has(role) || TOGGLES.has(role) || (operable && hasLabel(element))),
      );
      return byName(
        view,
        labelled.map(({ element }) => element),
        selector.query,
        selector.whole,
      );
    }
    case 'role': {
      const { role, name, within = [] } = selector;
      const wanted = within.map((text) => tidy(text).toLowerCase());
      const isWithin = (element: Element) => {
        const context =
          wanted.length > 0 ? contextOf(view, view.itemFor(element)).map((text) => text.toLowerCase()) : [];
        return wanted.every((text) => context.includes(text));
      };
      const elements = byRole(view, role).filter(inScope);
      if (name === undefined) return elements.filter(isWithin);
      // A row is named by all its cells, so a part will do; a control must be named in full.
      return byName(view, elements, name, CONTROLS.has(role)).filter(isWithin);
    }
  }
}

/** By the name that a snapshot gives, or else by what a person reads there: the text alone, or the placeholder. */
function byName(view: View, elements: Element[], query: string, whole: boolean): Element[] {
  const named = elements.map((element): [Element, string] => [
    element,
    view.itemFor(element).name || (FIELDS.has(roleOf(element)) ? '' : textOf(view, element)),
  ]);
  const asRead = () =>
    named.flatMap(([element, name]): [Element, string][] => {
      const isCaptioned = view.itemFor(element).states.some((state) => state.startsWith('placeholder='));
      if (isCaptioned) return [[element, tidy(element.getAttribute('placeholder') ?? '')]];
      const texts = [element, ...labelsOf(element)].map((each) => textOf(view, each));
      return texts.filter((text) => text && text !== name && name.includes(text)).map((text) => [element, text]);
    });
  const exact = closestNamed(named, query, true);
  return exact.length > 0 ? exact : [...new Set(closestNamed([...named, ...asRead()], query, whole))];
}

function hasLabel(element: Element): boolean {
  return element.matches('[aria-label], [aria-labelledby], fieldset, input') || labelsOf(element).length > 0;
}

function textOf({ layout }: View, element: Element): string {
  const box = layout.boxOf.get(element);
  return box ? textIn(layout, box) : '';
}

function byXPath(query: string, scope: Node): Element[] {
  const relative = scope instanceof Element ? query.replace(/^(\(*)\//, '$1./') : query;
  const result = document.evaluate(relative, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index)).flatMap((node) =>
    node instanceof Element ? node : (node?.parentElement ?? []),
  );
}

function byRole(view: View, role: string): Element[] {
  const listed = view.items.filter((item) => item.role === role).map((item) => item.element);
  const unlisted = view.layout.boxes.filter((box) => isSeen(box) && roleOf(box.element) === role);
  return [...new Set([...listed, ...unlisted.map((box) => box.element)])];
}

/** The smallest elements that show the text; for text inside a control, that control. */
function byText(view: View, text: string): [Element, string][] {
  const shown = occurrences(view, patternOf(text, 'i')).map((occurrence): [Element, string] => {
    const { element } = boxAround(occurrence);
    const control = closest(element, (at) => CONTROLS.has(view.listed(at)?.role ?? ''));
    const whole = textOf(view, element);
    return [
      control && textOf(view, control) === whole ? control : element,
      occurrence.first.text === occurrence.text ? occurrence.text : whole,
    ];
  });
  const buttons = view.items.filter(({ role, box }) => /^(button|link|clickable)$/.test(role) && box.from === box.to);
  return [...shown, ...buttons.map(({ element, name }): [Element, string] => [element, name])];
}

/** So that a miss can say that the text is there, but does not show. */
function byHiddenText(view: View, text: string): [Element, string][] {
  const found: [Element, string][] = [];
  const wanted = tidy(text).toLowerCase();
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && found.length < MAX_LISTED; node = walker.nextNode()) {
    const [element, own] = [node.parentElement, node.nodeValue ?? ''];
    if (!element || own.length > 500 || !own.toLowerCase().includes(wanted) || element.matches('script, style, title'))
      continue;
    if (!isVisible(view, element)) found.push([element, tidy(own)]);
  }
  return found;
}

/** Those named exactly so; failing that, in another case or with a label's marks; failing that, in part. */
function closestNamed(candidates: [Element, string][], query: string, whole: boolean): Element[] {
  const wanted = tidy(query);
  const plain = (name: string) => name.toLowerCase().replace(/[\s:*]+$/, '');
  const tests = [(name: string) => name === wanted, (name: string) => plain(name) === plain(wanted)];
  if (!whole) tests.push((name) => patternOf(wanted, 'i').test(name));
  for (const test of tests) {
    const found = candidates.filter(([, name]) => test(name));
    if (found.length > 0) return found.map(([element]) => element);
  }
  return [];
}

export function suggest(view: View, selector: Selector): Line[] {
  const candidates = view.items.filter((item) => item.operable || selector.by === 'text');
  if (selector.by === 'nth' || (selector.by === 'role' && selector.name === undefined)) return [];
  const query = selector.by === 'role' ? (selector.name ?? '') : selector.query;
  const isMarkup = selector.by === 'css' || selector.by === 'xpath';
  const wanted = isMarkup ? (query.match(/[\p{L}\d][\p{L}\d _-]*/gu)?.at(-1) ?? '') : query;
  const byId = isMarkup ? nearest(wanted, candidates, (item) => item.element.getAttribute('id') ?? '') : [];
  const found = new Set([...byId, ...nearest(wanted, candidates, (item) => item.name)]);
  return [...found].slice(0, 3).map((item) => loneLine(view, item));
}
