// One thing that a person did, and what came of it.
import type { Control, ControlValue, Input } from '../../contracts/interactions.ts';
import type { Effect } from '../../contracts/verdicts.ts';
import type { WriteTrace } from '../proof/trace.ts';
import type { Tab } from '../tab/tab.ts';
import type { World } from '../tab/world.ts';

export type Deed =
  | { kind: 'input'; input: Input; world: World }
  /** They typed an address, or used the browser's buttons to go back or forward. */
  | { kind: 'open'; address: string }
  | { kind: 'dialog'; accepted: boolean; message: string; answer: string | undefined };

/** Expectations that held after it, and did not before. */
export interface Proposal {
  text?: string[];
  noText?: string[];
  url?: string;
  stored?: true;
}

export interface Aftermath {
  effect: Effect;
  write?: WriteTrace | undefined;
  /** The site or the browser turned the form down. */
  wasRefused?: boolean;
  /** It sent a password from a page that asked for little else. */
  signsIn?: boolean;
  proposal?: Proposal;
}

export interface Setting {
  control: Control;
  value: ControlValue;
  /** What the person had typed or chosen, before the page did anything with it. */
  entered?: ControlValue | undefined;
}

export interface Interaction extends Aftermath {
  deed: Deed;
  tab: Tab;
  /** Where the tab was before it, and after. */
  url: string;
  after: string;
  /** The name of the frame that it was in. */
  frame?: string | undefined;
  /** The controls whose values it changed. */
  settings: Setting[];
  /** What its press turned out to be. */
  turned?: 'dragged' | 'doubled' | 'chooser';
}

export const inputOf = ({ deed }: Pick<Interaction, 'deed'>): Input | undefined =>
  deed.kind === 'input' ? deed.input : undefined;

export const worldOf = ({ deed }: Interaction): World | undefined => (deed.kind === 'input' ? deed.world : undefined);

/** Whether one interaction brought into sight what a later one was on. */
export const revealed = (one: Interaction, later: Interaction): boolean =>
  worldOf(one) !== undefined && worldOf(one) === worldOf(later) && inputOf(later)?.revealedBy === inputOf(one)?.number;
