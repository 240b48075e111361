// What the watcher finds in the isolated world that it is run in.
import { REPORT_BINDING, type Report, type Subject, type WatcherEngine } from '../../../contracts/interactions.ts';
import type { kit as engineKit } from '../../kit.ts';
import { engine as plainEngine } from '../add-on.ts';

export const engine = plainEngine as typeof plainEngine & Partial<WatcherEngine> & { kit: typeof engineKit };
export const { kit } = engine;

export function report(what: Report): void {
  Reflect.get(globalThis, REPORT_BINDING)(JSON.stringify(what));
}

/** A generated id has digits or marks in it, and differs from one load to the next. */
const LASTING = /^[a-z][a-z_[\].-]*$/i;

export function subjectFor(element: Element): Subject {
  const node = engine.nodeOf(element);
  const selector = ['name', 'id']
    .filter((attribute) => LASTING.test(element.getAttribute(attribute) ?? ''))
    .map((attribute) => `${CSS.escape(element.localName)}[${attribute}="${element.getAttribute(attribute)}"]`)
    .find((each) => (element.getRootNode() as ParentNode).querySelectorAll(each).length === 1);
  return { node, meaning: engine.meaning(node), selector };
}
