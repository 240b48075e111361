import { advise, command } from '../../contracts/advice.ts';
import { type Deadline, outOfTime } from '../../contracts/deadline.ts';
import type { ElementMeaning, Engine } from '../../contracts/engine.ts';
import { type ErrorDetails, hasCode, SurefootError } from '../../contracts/errors.ts';
import type { Change, Line, NodeId } from '../../contracts/lines.ts';
import type { CdpMethod, CdpParams, CdpResult } from '../../contracts/ports.ts';
import type { Rect } from '../../contracts/rects.ts';
import { IdleWatch } from './idle-watch.ts';
import type { Refs } from './refs.ts';
import type { Renderer } from './renderer.ts';
import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';
import type { World } from './world.ts';

/** Methods in the page, as they are called from outside it. */
export type Remote<Methods> = {
  [M in keyof Methods]: Methods[M] extends (...args: infer Args) => infer Answer
    ? (...args: Args) => Promise<Awaited<Answer>>
    : never;
};

export type RemoteEngine = Remote<Engine>;

export interface Frame {
  /** Chrome's id of it. The top frame has none here. */
  id?: string;
  world: World;
  renderer: Renderer;
  engine: RemoteEngine;
  /** The frame around it, and the iframe element there. */
  owner?: { frame: Frame; node: NodeId };
  /** By iframe element. One that is missing here did not answer. */
  children: Map<NodeId, Frame>;
  /** The iframe elements whose documents are not allowed, each with its address. */
  barred: Map<NodeId, string>;
  /** The other iframe elements that are missing from `children`, each with the reason. */
  leftOut: Map<NodeId, 'not responding' | 'over the limit of frames'>;
  /** It answered during `look`, but not a later call. */
  silent?: boolean;
}

type Frames = [Frame, ...Frame[]];

interface Looking {
  relisten?: boolean;
  /** Documents that were read a moment ago, with no input since, so that their last walk needs no recheck. */
  justRead?: World[];
}

/** A refusal that waiting may lift: the target is missing, hidden, disabled, covered or still moving. */
export class NotYet extends SurefootError {
  constructor(message: string, advice?: ErrorDetails) {
    super('refused', message, advice);
  }
}

/** Carries boxes of a frame out into the tab's viewport, cut to what the frames show. */
export async function inTopFrame(frame: Frame, boxes: Rect[]): Promise<Rect[]> {
  let outer = boxes;
  for (let { owner } = frame; owner; { owner } = owner.frame)
    outer = await owner.frame.engine.boxesThrough(owner.node, outer);
  return outer;
}

/** The calls that may be sent to a page that is not allowed. */
const WAYS_OUT = /^Page\.(navigate|stopLoading|getNavigationHistory|handleJavaScriptDialog)/;
const SIDE_FRAME_MS = 1500;
const MAX_FRAMES = 60;
const MARKS = { added: '+', removed: '-', changed: '~', fleeting: '±' };

/** The current tab, as one command sees it: every call made through it is bounded by that command's deadline. */
export class Page {
  readonly tabs: Tabs;
  readonly refs: Refs;
  readonly deadline: Deadline;

  /** If it is given, the locator notes in it what each target meant. */
  readonly meanings: Record<string, ElementMeaning> | undefined;
  /** The default for `Looking.justRead`, in this page's first look only. */
  justRead: World[] = [];
  #sharedLook: { frames?: Promise<Frames> } | undefined;

  constructor(tabs: Tabs, refs: Refs, deadline: Deadline, meanings?: Record<string, ElementMeaning>) {
    this.meanings = meanings;
    this.tabs = tabs;
    this.refs = refs;
    this.deadline = deadline;
  }

  get tab(): Tab {
    return this.tabs.current;
  }

  /** Whether the browser's own dialog holds the page, so that it can be neither read nor touched. */
  get hasDialog(): boolean {
    return !this.tabs.isEmpty && this.tab.dialog !== undefined;
  }

  within(ms: number): Page {
    return new Page(this.tabs, this.refs, this.deadline.within(ms), this.meanings);
  }

  async send<M extends CdpMethod>(method: M, ...params: CdpParams<M>): Promise<CdpResult<M>> {
    const { tab } = this;
    if (!WAYS_OUT.test(method)) this.#checkFence();
    return tab.wait(() => tab.session.send(method, ...params), this.deadline);
  }

  /** For a call that the browser answers itself, such as one for cookies: no dialog, crash or busy script holds it up. */
  sendToBrowser<M extends CdpMethod>(method: M, ...params: CdpParams<M>): Promise<CdpResult<M>> {
    if (this.deadline.passed) return Promise.reject(outOfTime());
    return this.deadline.race(this.tab.session.send(method, ...params), outOfTime);
  }

  /** The top frame, without looking at it. */
  async top(): Promise<Frame> {
    const { tab } = this;
    this.#checkFence();
    const world = await tab.wait(() => tab.top.of(tab.id), this.deadline);
    // The tab may have arrived elsewhere meanwhile.
    this.#checkFence();
    return this.#frame(tab, tab.top, world);
  }

  /** Brings the engine in each frame up to date. Returns the frames that show and answer, the top one first. */
  look(how: Looking = {}): Promise<Frames> {
    if (!this.#sharedLook) return this.#look(how);
    this.#sharedLook.frames ??= this.#look(how);
    return this.#sharedLook.frames;
  }

  /** For several questions with no input or wait between them: one look serves them all. */
  withOneLook(): Page {
    const page = new Page(this.tabs, this.refs, this.deadline, this.meanings);
    page.#sharedLook = {};
    this.justRead = [];
    return page;
  }

  async #look({ relisten = false, justRead = this.justRead }: Looking): Promise<Frames> {
    this.justRead = [];
    const { tab } = this;
    const frames: Frames = [await this.top()];
    const enter = async (frame: Frame, node: NodeId) => {
      const frameId = await frame.world.frameIdOf(node);
      const renderer = frameId ? tab.rendererOf(frameId, frame.renderer) : undefined;
      if (!frameId || !renderer || (renderer !== frame.renderer && !(await renderer.respond()))) return;
      const child = { ...this.#frame(tab, renderer, await renderer.of(frameId)), id: frameId, owner: { frame, node } };
      const address = this.#mayHaveBarredFrames ? (await child.engine.about()).url : '';
      if (!this.tabs.fence.allows(address)) return void frame.barred.set(node, address);
      await explore(child);
      frame.children.set(node, child);
    };
    let entered = 0;
    const explore = async (frame: Frame) => {
      const iframes = await tab.wait(() => frame.world.look(relisten, justRead.includes(frame.world)), this.deadline);
      const within = iframes.filter(() => entered++ < MAX_FRAMES);
      await Promise.all(within.map((node) => this.#orSkipFrame(enter(frame, node))));
      for (const node of iframes.filter((each) => !frame.children.has(each) && !frame.barred.has(each)))
        frame.leftOut.set(node, within.includes(node) ? 'not responding' : 'over the limit of frames');
      // Frames answer in any order, and replies must not.
      frame.children = new Map(
        iframes.flatMap((node) => (frame.children.has(node) ? [[node, frame.children.get(node) as Frame]] : [])),
      );
    };
    await explore(frames[0]);
    for (const frame of frames) frames.push(...frame.children.values());
    return frames;
  }

  /** A picture cannot leave a frame out. One that was refused as it loaded shows only the browser's error page. */
  async checkFramesForPicture(): Promise<void> {
    if (!this.#mayHaveBarredFrames) return;
    const barred = (await this.look()).flatMap((frame) => [...frame.barred.values()]);
    if (barred.some((address) => /^(https?|file):/.test(address)))
      throw new SurefootError('refused', 'a frame shows a page that is not allowed', {
        next: advise`Run ${command('reload')}, which leaves it empty.`,
      });
  }

  /** Asks every frame. Only the top one, and `needed`, may hold the command up or fail it; others are left out. */
  async ask<T>(frames: Frame[], question: (frame: Frame) => Promise<T>, needed?: World): Promise<[Frame, T][]> {
    const answers = await Promise.all(
      frames.map((frame) => {
        const answer = question(frame).then((value): [Frame, T] => [frame, value]);
        return !frame.owner || frame.world === needed ? answer : this.#orSkipFrame(answer);
      }),
    );
    for (const [at, frame] of frames.entries()) frame.silent ||= !answers[at];
    return answers.filter((answer) => answer !== undefined);
  }

  /** Tries again while the obstacle may pass or the document is being replaced. Only for work that has sent nothing. */
  async retry<T>(attempt: () => Promise<T>, { mayRepeat = (): boolean => true, patient = false } = {}): Promise<T> {
    const idle = patient ? undefined : new IdleWatch();
    const patience = this.deadline.reserving(300);
    let obstacle: NotYet | undefined;
    for (let pause = 20; ; pause = Math.min(pause * 1.5, 150)) {
      try {
        return await attempt();
      } catch (error) {
        // What was in the way says more than "time ran out".
        if (obstacle && hasCode(error, 'timeout') && mayRepeat()) throw obstacle;
        const passes = error instanceof NotYet || (hasCode(error, 'lost') && !this.tabs.isEmpty);
        if (!passes || patience.passed || !mayRepeat()) throw error;
        if (error instanceof NotYet) obstacle = error;
        if (error instanceof NotYet && error.advice.cause !== 'under-toast' && (await idle?.isIdle(this))) throw error;
      }
      await patience.sleep(pause);
    }
  }

  /** The engine of a frame that another command found, under this command's deadline. */
  engineOf({ renderer, world }: Frame): RemoteEngine {
    return this.#frame(this.tab, renderer, world).engine;
  }

  format(frame: Frame, line: Line): string {
    return this.refs.format(frame.world, line);
  }

  formatChange(frame: Frame, { kind, line }: Change): string {
    return `${MARKS[kind]} ${this.format(frame, line)}`;
  }

  #checkFence(): void {
    const { url, showsOwnPage } = this.tab.navigation;
    if (!showsOwnPage) this.tabs.fence.check(url);
  }

  get #mayHaveBarredFrames(): boolean {
    const { watched } = this.tabs.fence.bounds;
    return watched === '*' || (watched !== undefined && this.tab.navigation.url.startsWith('file:'));
  }

  #frame(tab: Tab, renderer: Renderer, world: World): Frame {
    const engine = new Proxy({} as RemoteEngine, {
      // With a `then`, it would be taken for a promise when it is returned from one.
      get: (_, method: keyof Engine | 'then') =>
        method === 'then'
          ? undefined
          : (...args: Parameters<Engine[keyof Engine]>) => tab.wait(() => world.call(method, ...args), this.deadline),
    });
    return { world, renderer, engine, children: new Map(), barred: new Map(), leftOut: new Map() };
  }

  async #orSkipFrame<T>(work: Promise<T>): Promise<T | undefined> {
    try {
      return await this.deadline
        .within(SIDE_FRAME_MS)
        .race(work, () => new SurefootError('timeout', 'a frame is not responding'));
    } catch (error) {
      if (hasCode(error, 'lost', 'timeout')) return undefined;
      throw error;
    }
  }
}
