// The engine's entry: bundled, and run in an isolated world of every frame, out of the page's reach.

import { ENGINE_GLOBAL, type Engine, type EngineHandles } from '../contracts/engine.ts';
import type { NodeId } from '../contracts/lines.ts';
import { aim, aimThrough, followScrolling } from './aim.ts';
import { defineAliases } from './aliases.ts';
import {
  baselineView,
  begin,
  catchUp,
  diff,
  end,
  hasWorkedOnCanvas,
  refusedFields,
  viewAtBegin,
  visuals,
} from './baseline.ts';
import { listeners } from './clickables.ts';
import { displayOf, textsOf } from './display.ts';
import { environment, isLoading } from './document.ts';
import { factsOf } from './element-facts.ts';
import { readDocument, saveDocument } from './files.ts';
import { arm, disarm, installGuard } from './guard.ts';
import { loneLine, resolve } from './handles.ts';
import { kit } from './kit.ts';
import { locate, suggest } from './locate.ts';
import { meaningOf, meantBy } from './meaning.ts';
import { flushMutations, mutations, observe } from './mutations.ts';
import { elementOf, idOf, restorePrototype } from './nodes.ts';
import { busyIndicators, nextFrame, outlook, pending } from './pending.ts';
import { anchorOf, hitTest, revealPoint } from './points.ts';
import { readingEngine } from './reading/index.ts';
import { reread } from './reread.ts';
import { find, searchText } from './search.ts';
import { selectedText, selectText } from './selection.ts';
import { itemsOfFold, itemsWithin, snapshotOf } from './snapshot.ts';
import { rawValue } from './states.ts';
import { suspectsIn } from './suspects.ts';
import { adoptRoot, focusedElement } from './tree.ts';
import { currentView, dropView, knownRoots, recheckViewLater, refreshViewLater } from './view.ts';
import { comparePictures } from './visuals/canvases.ts';
import { calendarOf } from './widgets/calendar.ts';
import { conceal } from './widgets/conceal.ts';
import { blurField, confineEscape } from './widgets/escape.ts';
import { confineEnter, parkOnTab } from './widgets/leaving.ts';
import { fileInputOf, focus, normalise, setOptions, setValue } from './widgets/native.ts';
import { placeOf } from './widgets/places.ts';
import { chipsOf, confirmButtonOf, markClosed, optionsOf, turnList } from './widgets/popup.ts';
import { pinThumb, slideOnKey } from './widgets/range.ts';
import { reveal, scrollPosition, scrollTo } from './widgets/scrolling.ts';
import { copy, force, paste } from './widgets/synthetic.ts';
import { readingOf, traitsOf, valueHolder } from './widgets/traits.ts';
import { branchesOf } from './widgets/tree.ts';

const optionalElement = (node?: NodeId) => (node ? elementOf(node) : undefined);
const optionalId = (element?: Element) => element && idOf(element);

/** For widgets, which open and close by style as well as by mutation. */
function freshView() {
  refreshViewLater();
  return currentView();
}

const engine: Engine & EngineHandles<Node> = {
  refresh(relisten, justRead) {
    flushMutations();
    if (relisten) refreshViewLater();
    else if (!justRead) recheckViewLater();
    const { grown } = mutations;
    mutations.grown = false;
    return grown || relisten ? undefined : engine.survey();
  },
  survey() {
    const view = currentView();
    const frames = view.items.filter((item) => item.role === 'iframe');
    return {
      frames: frames.map((item) => idOf(item.element)),
      suspects: suspectsIn(view).map(idOf),
      loading: isLoading(),
    };
  },
  about: () => ({
    title: document.title,
    url: location.href,
    type: document.contentType,
    mac: navigator.platform.startsWith('Mac'),
    elements: document.getElementsByTagName('*').length,
  }),
  environment,
  nextFrame,
  element: elementOf,
  nodeOf: idOf,
  shadowRoots: knownRoots,
  adoptListeners(...nodes) {
    for (const node of nodes) {
      if (node.ownerDocument === document && restorePrototype(node)) listeners.add(node);
      const root = node.getRootNode();
      if (root instanceof ShadowRoot && root.mode === 'closed') adoptRoot(root);
    }
    dropView();
  },
  adoptRoots(...roots) {
    for (const root of roots) if (root instanceof ShadowRoot && adoptRoot(root)) dropView();
  },

  snapshot(options) {
    const [view, { scope, fold }] = [currentView(), options];
    const whole = !scope && !fold;
    const items = fold ? itemsOfFold(view, fold) : scope ? itemsWithin(view, elementOf(scope)) : view.items;
    if (whole) catchUp();
    return items && snapshotOf(view, items, options);
  },
  find: (text, max) => find(currentView(), text, max),
  searchText(text) {
    const sighting = searchText(currentView(), baselineView(), text);
    return sighting.count === 0 && hasWorkedOnCanvas() ? { ...sighting, mayBePainted: true } : sighting;
  },
  locate: (selectors, scope, listed) => locate(currentView(), selectors, optionalElement(scope), listed),
  suggest: (selector) => suggest(currentView(), selector),
  resolve: (handle) => resolve(currentView(), handle),
  describe(node) {
    const [view, element] = [currentView(), elementOf(node)];
    return element.isConnected ? loneLine(view, view.itemFor(element)) : undefined;
  },
  meaning: (node) => meaningOf(currentView(), elementOf(node), valueHolder(currentView(), elementOf(node))),
  facts: (node, viaEnter) => factsOf(currentView(), elementOf(node), viaEnter),

  hitTest: (point) => hitTest(freshView(), point),
  anchor: (point) => anchorOf(currentView(), point),
  revealPoint,
  aim: (node, options) => aim(elementOf(node), options),
  aimThrough: (frame, point, still) => aimThrough(elementOf(frame), point, still),
  arm(node, handle, arming) {
    const resolved = handle ? resolve(currentView(), handle) : undefined;
    if (resolved && ('stale' in resolved || resolved.node !== node)) return false;
    arm(optionalElement(node), arming ?? {});
    return true;
  },
  disarm,
  begin,
  pending: async (render) => ({ work: await pending(render), refused: refusedFields().length > 0 }),
  outlook,
  diff,
  visuals,
  comparePictures,
  end,

  display(query) {
    const view = query.before ? viewAtBegin() : currentView();
    return view && displayOf(view, query);
  },
  shown: () => ({ texts: textsOf(currentView()), spinners: busyIndicators().length }),
  reread,
  saveDocument,
  readDocument,
  sessionItems: () => (origin === 'null' ? [] : Object.entries(sessionStorage)),

  traits: (node) => traitsOf(currentView(), elementOf(node)),
  read: (node, ownValue) => readingOf(ownValue ? currentView() : freshView(), elementOf(node)),
  value: (node) => rawValue(elementOf(node)),
  focus: (node) => focus(elementOf(node)),
  focused() {
    const [view, element] = [currentView(), focusedElement()];
    if (!element || element === document.body) return undefined;
    return {
      node: idOf(element),
      line: loneLine(view, view.itemFor(element)),
    };
  },
  hasFocus: (node) => focusedElement() === elementOf(node),
  parkOnTab,
  blur: (node) => blurField(freshView(), elementOf(node)),
  confineEscape: (node, opened) => confineEscape(freshView(), elementOf(node), opened),
  selectText: (node, text, apply) => selectText(currentView(), elementOf(node), text, apply),
  selection: selectedText,
  copy,
  paste,
  slideOnKey: (node, value, direction) => slideOnKey(elementOf(node), value, direction),
  pinThumb: (node, pinned) => pinThumb(elementOf(node), pinned),
  normalise: (node, value) => normalise(elementOf(node), value),
  setValue: (node, value) => setValue(elementOf(node), value),
  setOptions: (node, options) => setOptions(elementOf(node), options.map(elementOf)),
  conceal: (node, value) => conceal(elementOf(node) as HTMLElement, value),
  force: (node, gesture) => force(elementOf(node), gesture),
  markClosed: () => markClosed(freshView()),
  options(node) {
    const element = elementOf(node);
    return optionsOf(element instanceof HTMLSelectElement ? currentView() : freshView(), element);
  },
  chips: (node) => chipsOf(freshView(), elementOf(node)),
  branches: (node) => branchesOf(freshView(), elementOf(node)),
  confineEnter,
  turnList: (option, to) => turnList(elementOf(option), to),
  calendar: (node) => calendarOf(freshView(), elementOf(node)),
  confirmButton: () => optionalId(confirmButtonOf(freshView())),
  fileInput: (node) => optionalId(fileInputOf(elementOf(node))),
  place(part, sought, node) {
    const [view, target] = [currentView(), optionalElement(node)];
    const subject = target?.isConnected ? meantBy(view, target, valueHolder(view, target)) : undefined;
    return placeOf(view, elementOf(part), sought, subject);
  },
  scrollPosition: (node) => scrollPosition(currentView(), optionalElement(node)),
  scrollTo: (node, x, y) => scrollTo(currentView(), optionalElement(node), x, y),
  reveal: (node) => reveal(elementOf(node)),
  box: (node) => elementOf(node).getBoundingClientRect().toJSON(),

  ...readingEngine,
};

if (!Object.hasOwn(globalThis, ENGINE_GLOBAL)) {
  Object.defineProperty(globalThis, ENGINE_GLOBAL, { value: Object.assign(engine, { kit }) });
  defineAliases();
  observe(document);
  installGuard();
  followScrolling();
}
