// The probe lives in the page's own world, and the engine in another. Synchronous events are all that they share.
export const ASK = 'surefoot:ask';
export const TELL = 'surefoot:tell';

/**
 * - `pending`: the delays of the work that is awaited. An animation frame or a transaction is 0.
 * - `scheduled`: the time left on each timer, except those that the page keeps setting again.
 * - `typed`: the same, for the timers that typing set off.
 */
export type ProbeQuestion = 'begin' | 'pending' | 'scheduled' | 'typed' | 'end';

export type ProbeAnswer = number[];

/** The page has written this event's `detail` to the clipboard. */
export const COPIED = 'surefoot:copied';

/** Sent to a custom element. The answer is an event `INTERNALS_ARE` on the window, with its ARIA properties as JSON. */
export const ASK_INTERNALS = 'surefoot:ask-internals';
export const INTERNALS_ARE = 'surefoot:internals';
