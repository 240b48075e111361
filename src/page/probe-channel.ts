// The probe lives in the page's own world, and the engine in another. Synchronous events are all that they share.
export const ASK = 'surefoot:ask';
export const TELL = 'surefoot:tell';

export type Question = 'begin' | 'pending' | 'end';

/** The delays of the timers that are awaited. An animation frame is 0. */
export type Answer = number[];
