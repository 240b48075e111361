import type { Protocol } from 'devtools-protocol';
import { ENGINE_GLOBAL, type Engine, type EngineHandles } from '../../contracts/engine.ts';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import type { WatcherEngine } from '../../contracts/interactions.ts';
import type { NodeId } from '../../contracts/lines.ts';
import type { CdpMethod, CdpParams, CdpResult, CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';

/** The watcher's methods are there only while a person is recorded. */
type Callable = Engine & WatcherEngine;
type Method = keyof Callable | keyof EngineHandles<never>;
type Argument = Protocol.Runtime.CallArgument;

const CALL = `function (method, ...args) { return ${ENGINE_GLOBAL}[method](...args); }`;
const CONTEXT_GONE = /context|navigated or closed|No frame|not found|Promise was collected/i;
const POINTER_EVENTS = /^(click|dblclick|contextmenu|mouse(down|up|enter|over)|pointer(down|up)|dragstart)$/;
/** An element that listens for more kinds of event than this is a framework's root, not a control. */
const MAX_EVENT_TYPES = 20;
const MAX_NEW_LISTENERS = 3000;
const MAX_ROOT_DEPTH = 6;
const MAX_ELEMENTS_SERIALISED = 5000;
/** The protocol cannot encode a much deeper tree. */
const MAX_DEPTH_DESCRIBED = 60;

export function documentGone(): SurefootError {
  return new SurefootError('lost', 'the page changed while it was being read', { next: 'Run the command again.' });
}

// trap-ok deadline: a world outlasts commands, so each page bounds its own calls of it.
/** The engine in one document. It ends with that document, and so does every node id and handle that it gave. */
export class World {
  readonly session: CdpSession;
  readonly contextId: number;
  ended = false;
  /** Whether more of its document was to come at the last look. */
  loading = false;
  readonly #uniqueId: string;
  readonly #listening = new Set<number>();
  readonly #frameIds = new Map<NodeId, string>();
  #groups = 0;
  #closedRoots = 0;
  #document: string | undefined;

  constructor(session: CdpSession, context: Protocol.Runtime.ExecutionContextDescription) {
    this.session = session;
    this.contextId = context.id;
    this.#uniqueId = context.uniqueId;
  }

  async call<M extends keyof Callable>(
    method: M,
    ...args: Parameters<Callable[M]>
  ): Promise<Awaited<ReturnType<Callable[M]>>> {
    return (
      await this.#invoke(
        method,
        args.map((value) => ({ value })),
      )
    ).value;
  }

  /** For code that is not the engine's. Chrome ends it after `timeout` milliseconds of running. */
  evaluate(expression: string, timeout: number): Promise<Protocol.Runtime.EvaluateResponse> {
    return this.#send('Runtime.evaluate', { expression, uniqueContextId: this.#uniqueId, awaitPromise: true, timeout });
  }

  /** Runs a script in the page's own world of this document. */
  async runInPage(source: string): Promise<void> {
    this.#document ??= await this.#pagesDocument();
    await this.#send('Runtime.callFunctionOn', {
      objectId: this.#document,
      functionDeclaration: `function () { ${source} }`,
    });
  }

  /** Brings the engine up to date with what only CDP can see. Returns the page's iframes. */
  async look(relisten: boolean, justRead: boolean): Promise<NodeId[]> {
    const first = await this.call('refresh', relisten, justRead);
    if (!first) await this.#findListeners();
    if (relisten) await this.#findSlottingRoots();
    for (let depth = 0; ; depth++) {
      const { frames, suspects, loading } = (depth === 0 && first) || (await this.call('survey'));
      this.loading = loading;
      if (suspects.length === 0 || depth === MAX_ROOT_DEPTH || !(await this.#findClosedRoots(suspects))) return frames;
    }
  }

  async frameIdOf(iframe: NodeId): Promise<string | undefined> {
    const frameId = this.#frameIds.get(iframe) ?? (await this.describe(iframe)).frameId;
    if (frameId) this.#frameIds.set(iframe, frameId);
    return frameId;
  }

  /** A moved iframe gets a new frame, under the same element. */
  forgetFrames(): void {
    this.#frameIds.clear();
  }

  describe(node: NodeId): Promise<Protocol.DOM.Node> {
    return this.#withObjects(async (objectGroup) => {
      const { objectId } = await this.#invoke('element', [{ value: node }], objectGroup);
      return (await this.#send('DOM.describeNode', { objectId, depth: 0, pierce: true })).node;
    });
  }

  async #findListeners(): Promise<void> {
    this.#document ??= await this.#pagesDocument();
    const { listeners } = await this.#send('DOMDebugger.getEventListeners', {
      objectId: this.#document,
      depth: -1,
      pierce: true,
    });
    const types = new Map<number, Set<string>>();
    for (const { backendNodeId, type } of listeners) {
      if (backendNodeId) types.set(backendNodeId, (types.get(backendNodeId) ?? new Set<string>()).add(type));
    }
    for (const known of this.#listening) if (!types.has(known)) this.#listening.delete(known);
    const news = [...types]
      .filter(([id, kinds]) => !this.#listening.has(id) && kinds.size <= MAX_EVENT_TYPES)
      .filter(([, kinds]) => [...kinds].some((kind) => POINTER_EVENTS.test(kind)))
      .map(([id]) => id);
    for (const id of news) this.#listening.add(id);
    await this.#adopt('adoptListeners', news.slice(0, MAX_NEW_LISTENERS));
  }

  /**
   * The document as the page's own world has it: listing listeners through an isolated world's object crashes the
   * renderer. It is in no object group, or Chrome would also wrap every handler function for us.
   */
  async #pagesDocument(): Promise<string> {
    const { result } = await this.#send('Runtime.evaluate', {
      expression: 'document',
      uniqueContextId: this.#uniqueId,
    });
    const { node } = await this.#send('DOM.describeNode', { objectId: result.objectId });
    const { object } = await this.#send('DOM.resolveNode', { backendNodeId: node.backendNodeId });
    return object.objectId ?? Promise.reject(documentGone());
  }

  async #findClosedRoots(suspects: NodeId[]): Promise<boolean> {
    const nodes = await Promise.all(suspects.map((suspect) => this.describe(suspect)));
    const roots = nodes.flatMap((node) => node.shadowRoots ?? []).filter((root) => root.shadowRootType === 'closed');
    await this.#adopt(
      'adoptRoots',
      roots.map((root) => root.backendNodeId),
    );
    return roots.length > 0;
  }

  /** Finds closed shadow roots that only slot their host's children. Only the serialised markup reveals them. */
  async #findSlottingRoots(): Promise<void> {
    if ((await this.call('about')).elements > MAX_ELEMENTS_SERIALISED) return;
    const objectId = this.#document;
    const { outerHTML } = await this.#send('DOM.getOuterHTML', { objectId, includeShadowDOM: true });
    const count = outerHTML.split('shadowrootmode="closed"').length - 1;
    if (count === this.#closedRoots) return;
    this.#closedRoots = count;
    const nodes = [(await this.#send('DOM.describeNode', { objectId, depth: MAX_DEPTH_DESCRIBED, pierce: true })).node];
    for (const { children = [], shadowRoots = [] } of nodes) nodes.push(...children, ...shadowRoots);
    await this.#adopt(
      'adoptRoots',
      nodes.filter((node) => node.shadowRootType === 'closed').map((root) => root.backendNodeId),
    );
  }

  async #adopt(method: 'adoptListeners' | 'adoptRoots', backendNodeIds: number[]): Promise<void> {
    if (backendNodeIds.length === 0) return;
    await this.#withObjects(async (objectGroup) => {
      // Nodes that have gone since, or belong to another frame, do not resolve here.
      const resolved = await Promise.allSettled(
        backendNodeIds.map((backendNodeId) =>
          this.session.send('DOM.resolveNode', { backendNodeId, executionContextId: this.contextId, objectGroup }),
        ),
      );
      const objectIds = resolved.flatMap((each) => (each.status === 'fulfilled' && each.value.object.objectId) || []);
      await this.#invoke(
        method,
        objectIds.map((objectId) => ({ objectId })),
      );
    });
  }

  async #withObjects<T>(use: (objectGroup: string) => Promise<T>): Promise<T> {
    const objectGroup = `${this.#uniqueId}-${++this.#groups}`;
    try {
      return await use(objectGroup);
    } finally {
      unawaited(this.session.send('Runtime.releaseObjectGroup', { objectGroup }));
    }
  }

  async #invoke(method: Method, args: Argument[], objectGroup?: string): Promise<Protocol.Runtime.RemoteObject> {
    if (this.ended) throw documentGone();
    const { result, exceptionDetails } = await this.#send('Runtime.callFunctionOn', {
      functionDeclaration: CALL,
      uniqueContextId: this.#uniqueId,
      arguments: [{ value: method }, ...args],
      returnByValue: objectGroup === undefined,
      awaitPromise: true,
      objectGroup,
    });
    if (!exceptionDetails) return result;
    const cause = (exceptionDetails.exception?.description ?? exceptionDetails.text).split('\n')[0];
    throw new SurefootError('failed', `the engine failed in ${method}: ${cause}`, {
      next: 'This is a bug in Surefoot. Please report it with the page; reloading may get past it.',
    });
  }

  async #send<M extends CdpMethod>(method: M, ...params: CdpParams<M>): Promise<CdpResult<M>> {
    try {
      return await this.session.send(method, ...params);
    } catch (error) {
      throw hasCode(error, 'failed') && (this.ended || CONTEXT_GONE.test(error.message)) ? documentGone() : error;
    }
  }
}
