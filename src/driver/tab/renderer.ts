import engineSource from 'page-script:engine';
import probeSource from 'page-script:probe';
import { Deadline } from '../../contracts/deadline.ts';
import { ENGINE_GLOBAL } from '../../contracts/engine.ts';
import type { CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { documentGone, World } from './world.ts';

/** Another session may be in the same page, and must not share this one's engine. */
export const WORLD_NAME = `surefoot-${crypto.randomUUID()}`;
const PING_MS = 400;

/** One renderer's part of a tab: the top frame or a cross-site frame, with the same-site frames inside it. */
export class Renderer {
  readonly session: CdpSession;
  readonly #byFrame = new Map<string, World>();
  #ping: { sentAt: number; answer: Promise<unknown> } | undefined;

  constructor(session: CdpSession) {
    this.session = session;
    session.on('Runtime.executionContextCreated', ({ context }) => {
      if (context.name !== WORLD_NAME) return;
      const { frameId } = context.auxData as { frameId: string };
      this.#end((_, id) => id === frameId);
      this.#byFrame.set(frameId, new World(session, context));
    });
    session.on('Runtime.executionContextDestroyed', ({ executionContextId }) => {
      this.#end((world) => world.contextId === executionContextId);
    });
    session.on('Runtime.executionContextsCleared', () => this.#end(() => true));
    session.on('Page.frameAttached', ({ parentFrameId }) => this.#byFrame.get(parentFrameId)?.forgetFrames());
    session.onEnd(() => this.#end(() => true));
  }

  /** The calls that put the engine and the probe into every document, present and future. */
  install(): Promise<unknown>[] {
    const add = (source: string, worldName?: string) =>
      this.session.send('Page.addScriptToEvaluateOnNewDocument', { source, worldName, runImmediately: true });
    return [this.session.send('Runtime.enable'), add(probeSource), add(engineSource, WORLD_NAME)];
  }

  get all(): World[] {
    return [...this.#byFrame.values()];
  }

  // trap-ok deadline: the page that asks bounds it.
  async of(frameId: string): Promise<World> {
    const known = this.#byFrame.get(frameId);
    if (known) return known;
    // A frame that has run no script, or may run none, has no worlds until one is asked for.
    try {
      const { executionContextId } = await this.session.send('Page.createIsolatedWorld', {
        frameId,
        worldName: WORLD_NAME,
      });
      const evaluate = (expression: string) =>
        this.session.send('Runtime.evaluate', { expression, contextId: executionContextId });
      // A document that was only slow to come has got its engine meanwhile.
      const { result } = await evaluate(`Object.hasOwn(globalThis, '${ENGINE_GLOBAL}')`);
      if (!result.value) await evaluate(engineSource);
    } catch {
      throw documentGone();
    }
    return this.#byFrame.get(frameId) ?? Promise.reject(documentGone());
  }

  /** Whether the renderer answers a ping. An earlier ping that is still unanswered is not given the full time again. */
  async respond(withinMs = PING_MS): Promise<boolean> {
    if (!this.#ping) {
      const answer = this.session.send('Runtime.evaluate', { expression: '0' }).finally(() => {
        this.#ping = undefined;
      });
      unawaited(answer);
      this.#ping = { sentAt: performance.now(), answer };
    }
    const { sentAt, answer } = this.#ping;
    return new Deadline(Math.max(20, sentAt + withinMs - performance.now())).allows(Promise.allSettled([answer]));
  }

  /**
   * After a ping that went unanswered: whether a script is in its way. Chrome interrupts a script to answer this call,
   * and cannot answer it during a long layout, or while the process gets no time.
   */
  async isHeldByScript(withinMs: number): Promise<boolean> {
    const interrupting = Promise.allSettled([this.session.send('Performance.getMetrics')]);
    if (!(await new Deadline(withinMs).allows(interrupting)) || !this.#ping) return false;
    // A renderer that has only just woken answers both.
    return !(await new Deadline(PING_MS).allows(Promise.allSettled([this.#ping.answer])));
  }

  #end(isOver: (world: World, frameId: string) => boolean): void {
    for (const [frameId, world] of this.#byFrame) {
      if (!isOver(world, frameId)) continue;
      world.ended = true;
      this.#byFrame.delete(frameId);
    }
  }
}
