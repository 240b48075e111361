import type { Deadline } from '../contracts/deadline.ts';

/** What a picture leaves of its call's time, so that no action runs out of it for a picture's sake. */
const SPARED_MS = 5000;
const MAX_MS = 10_000;

/** How long an action may wait for a picture. */
export const spareTime = (call: Deadline): Deadline => call.within(Math.min(MAX_MS, (call.left - SPARED_MS) / 2));
