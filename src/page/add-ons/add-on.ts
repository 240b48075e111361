// An add-on is a script that few commands need. It is sent to a document on demand, and adds its methods to the engine
// there. It is a bundle of its own, so whatever the engine remembers it must ask of `engine`, and never import.
import { ENGINE_GLOBAL, type Engine, type EngineHandles } from '../../contracts/engine.ts';
import type { Line } from '../../contracts/lines.ts';

export const engine: Engine & EngineHandles<Node> = Reflect.get(globalThis, ENGINE_GLOBAL);

export const shadowRoots = () => engine.shadowRoots() as ShadowRoot[];

/** The matches in the document, and then those in its shadow roots. */
export function queryAll(selector: string): Element[] {
  return [document, ...shadowRoots()].flatMap((root) => [...root.querySelectorAll(selector)]);
}

/** An element's line, with a handle, unless it has left the page. */
export function lineFor(element: Element | null | undefined): Line | undefined {
  return element ? engine.describe(engine.nodeOf(element)) : undefined;
}
