// The script of a video's studio: a page in a browser of its own, which draws each frame and encodes it.
import { type Cue, STUDIO_GLOBAL, type StudioScript } from '../contracts/film.ts';
import type { Point } from '../contracts/rects.ts';
import { Reel } from './reel.ts';
import { Stage } from './stage.ts';

const STEP_MS = 40;
const GLIDE = { pxPerStep: 50, maxSteps: 10 };
const RIPPLE_STEPS = 6;

let stage: Stage;
let reel: Reel;

const show = (ms: number) => reel.add(stage.draw(), ms);

/** The real pointer jumps, which no eye could follow. */
async function glideTo(to: Point): Promise<void> {
  const from = stage.pointer ?? stage.centre;
  const steps = Math.min(Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / GLIDE.pxPerStep), GLIDE.maxSteps);
  for (let step = 1; step <= steps; step++) {
    const eased = 1 - (1 - step / steps) ** 2;
    stage.pointer = { x: from.x + (to.x - from.x) * eased, y: from.y + (to.y - from.y) * eased };
    await show(STEP_MS);
  }
  stage.pointer = to;
}

async function play(cue: Cue): Promise<void> {
  if (cue.kind === 'shot') await stage.setShot(cue.shot, cue.address);
  if (cue.kind === 'caption') stage.caption = cue.caption;
  if (cue.kind !== 'pointer') return show(cue.ms);
  if (cue.point) await glideTo(cue.point);
  if (cue.did === 'release') stage.press = 0;
  for (let step = 1; cue.did === 'press' && step <= RIPPLE_STEPS; step++) {
    stage.press = step / RIPPLE_STEPS;
    await show(STEP_MS);
  }
}

const script: StudioScript = {
  async begin(viewport) {
    stage = new Stage(viewport);
    reel = await Reel.start(stage.draw());
    return reel.take();
  },
  async play(cue) {
    await play(cue);
    return reel.take();
  },
  async end() {
    // Some players stop as the last frame begins.
    await show(STEP_MS);
    await reel.end();
    return reel.take();
  },
};

Object.assign(globalThis, { [STUDIO_GLOBAL]: script });
