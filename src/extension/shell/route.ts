import { Cell } from '../../hosts/chrome/cell.ts';

/** Where the panel is. */
export type Route =
  | { tab: 'chat'; history?: true }
  /** `trial` is a single run of a workflow. */
  | { tab: 'runs'; chat?: string; run?: number; trial?: string }
  /** `saveFrom` is a chat, whose last run is to become a workflow. */
  | { tab: 'workflows'; name?: string; saveFrom?: string; record?: true; run?: true }
  /** With `workflow`, a new batch of it is being set up. */
  | { tab: 'batches'; name?: string; workflow?: string };

export type At<Tab> = Extract<Route, { tab: Tab }>;

export const route = new Cell<Route>({ tab: 'chat' });

export const TABS = ['chat', 'runs', 'workflows', 'batches'] as const;
