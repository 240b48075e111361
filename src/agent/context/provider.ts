import type { Result } from '../../tools/tool.ts';
import type { RunEvent } from '../events.ts';

/** Instructions for the agent, in the Agent Skills format. */
export interface Skill {
  name: string;
  description: string;
  /** Site patterns, as in the lists of allowed sites. */
  sites: string[];
  text: string;
  /** It is the user's own, and is given unasked where the task or the site calls for it. */
  isNotes: boolean;
  /** The only tools that the model has while it is loaded. An id may end in `*`. */
  allowedTools: string[] | undefined;
  /** The other files in its folder. */
  files: string[];
  read(file: string): Promise<string>;
}

/** What the user has set up. It stays the same through a run. */
export interface Briefing {
  skills: Skill[];
  /** The names of the secrets, each with its origins. Never their values. */
  secrets: Record<string, string[]>;
  /** Empty if every site is allowed. */
  allowedSites: string[];
}

export interface Situation extends Briefing {
  task: string;
  events: RunEvent[];
  loadedSkill?: Skill | undefined;
  /** Whether a plugin has a provider. */
  hasProviders?: boolean;
  /** Whether the history still holds the page's snapshot, and every change to it since. */
  showsPage: boolean;
  /** The browser's tabs. */
  tabs: { id: number; title: string; url: string; current: boolean }[];
  /** Calls a tool that only reads. */
  read(tool: string, input: object): Promise<Result>;
}

export interface ContextProvider {
  /** `start` is the system prompt, which changes only as a skill is loaded, so that it can be cached. `end` follows the last turn, at each step. */
  place: 'start' | 'end';
  /** The most of the prompt's budget that it may take. What is longer is cut. */
  share: number;
  /** Whether its text comes from pages, and is marked as such. */
  untrusted?: boolean;
  provide(situation: Situation): Promise<string[]> | string[];
}
