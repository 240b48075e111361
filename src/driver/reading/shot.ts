// One frame of a video, with the places of its secrets. It is taken beside whatever command is running, so it goes through
// no `Page`: a look would change what the engine knows, and a wait would close an alert.
import type { Protocol } from 'devtools-protocol';
import { type Deadline, outOfTime } from '../../contracts/deadline.ts';
import { orNothing } from '../../contracts/errors.ts';
import type { Shot } from '../../contracts/film.ts';
import type { NodeId } from '../../contracts/lines.ts';
import type { Rect } from '../../contracts/rects.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Renderer } from '../tab/renderer.ts';
import type { Tab } from '../tab/tab.ts';
import type { World } from '../tab/world.ts';
import type { PatternsFor } from './veil.ts';

const SIDE_FRAME_MS = 500;
const MAX_FRAME_DEPTH = 5;
const CAST = { format: 'jpeg', quality: 85, maxWidth: 1920, maxHeight: 1920 } as const;

export interface ShotTerms {
  patternsFor: PatternsFor;
  allows(url: string): boolean;
  deadline: Deadline;
}

interface Watched {
  world: World;
  /** By iframe element. One that is missing is not allowed, or did not answer. */
  frames: Map<NodeId, Watched | undefined>;
}

/** The engine answers no call under a dialog or while the next document is awaited. */
export const canShoot = (tab: Tab) => !(tab.dialog || tab.crashed || tab.refusal || tab.navigation.destination);

/** Returns nothing if the tab cannot be shown now, or if it is not sure where the secrets were. */
export async function takeShot(tab: Tab, terms: ShotTerms): Promise<Shot | undefined> {
  if (!canShoot(tab)) return undefined;
  return terms.deadline.race(shoot(tab, terms), outOfTime).catch(orNothing);
}

async function shoot(tab: Tab, terms: ShotTerms): Promise<Shot | undefined> {
  const startedAt = performance.now();
  const top = await watch(tab, { id: tab.id, renderer: tab.top, address: tab.navigation.url, depth: 0 }, terms);
  if (!top) return undefined;
  await top.world.call('awaitDrawing');
  const frame = await castFrame(tab, terms.deadline);
  const [covers, { cssVisualViewport: view }] = await terms.deadline.race(
    Promise.all([coversOf(top, terms.deadline), tab.session.send('Page.getLayoutMetrics')]),
    outOfTime,
  );
  if (!frame || !covers || tab.capturedUntil > startedAt) return undefined;
  const scale = frame.metadata.pageScaleFactor * (view.zoom ?? 1);
  return {
    jpeg: frame.data,
    width: frame.metadata.deviceWidth / scale,
    height: frame.metadata.deviceHeight / scale,
    covers: covers.map((box) => ({ ...box, x: box.x - view.offsetX, y: box.y - view.offsetY })),
  };
}

async function watch(
  tab: Tab,
  { id, renderer, address: outer, depth }: { id: string; renderer: Renderer; address: string; depth: number },
  terms: ShotTerms,
): Promise<Watched | undefined> {
  const { deadline } = terms;
  const world = await renderer.of(id);
  const { url } = await world.call('about');
  // A blank frame has its content from the one around it.
  const address = /^(https?|file):/.test(url) ? url : outer;
  if (deadline.passed || depth > MAX_FRAME_DEPTH || !terms.allows(address)) return undefined;
  const enter = async (node: NodeId) => {
    const { frameId } = await world.describe(node);
    if (!frameId) return undefined;
    return watch(tab, { id: frameId, renderer: tab.rendererOf(frameId, renderer), address, depth: depth + 1 }, terms);
  };
  const nodes = await world.call('watchSecrets', terms.patternsFor(address), deadline.left);
  const frames = await Promise.all(nodes.map(async (node) => [node, await orSkip(enter(node), deadline)] as const));
  return { world, frames: new Map(frames) };
}

/** A frame of which nothing is known is covered whole. */
async function coversOf({ world, frames }: Watched, deadline: Deadline): Promise<Rect[] | undefined> {
  const own = await world.call('endSecretWatch');
  const inFrames = await Promise.all(
    (own?.frames ?? []).map(async ({ node, box, moved }) => {
      const frame = frames.get(node);
      const inner = frame && (await orSkip(coversOf(frame, deadline), deadline));
      if (inner?.length === 0) return [];
      if (moved) return undefined;
      return inner ? world.call('boxesThrough', node, inner) : [box];
    }),
  );
  if (!own || own.moved || !inFrames.every((boxes) => boxes !== undefined)) return undefined;
  return [...own.boxes, ...inFrames.flat()];
}

function orSkip<T>(work: Promise<T>, deadline: Deadline): Promise<T | undefined> {
  return deadline.within(SIDE_FRAME_MS).race(work, outOfTime).catch(orNothing);
}

/**
 * A screencast that starts sends what is on the screen. A screenshot would do too, but it sets the viewport and puts it
 * back, which may undo what a command has set meanwhile.
 */
async function castFrame(tab: Tab, deadline: Deadline): Promise<Protocol.Page.ScreencastFrameEvent | undefined> {
  const { session } = tab;
  // A screenshot may need the cast for itself.
  const isCapturing = () => tab.capturedUntil > performance.now();
  if (isCapturing() || deadline.passed) return undefined;
  let stopListening = (): void => undefined;
  const sent = new Promise<Protocol.Page.ScreencastFrameEvent>((resolve) => {
    stopListening = session.on('Page.screencastFrame', resolve);
  });
  try {
    if (tab.isCast) unawaited(session.send('Page.stopScreencast'));
    const [frame] = await deadline.race(Promise.all([sent, session.send('Page.startScreencast', CAST)]), outOfTime);
    return frame;
  } finally {
    stopListening();
    // A live view goes on with it.
    if (!tab.isCast && !isCapturing()) unawaited(session.send('Page.stopScreencast'));
  }
}
