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
  /** What else the host has to say of this run, such as the files that the user has attached. */
  remarks?: string[] | undefined;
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

interface Source {
  /** The most of the prompt's budget that it may take. What is longer is cut. */
  share: number;
  /** Whether its text comes from pages, and is marked as such. */
  untrusted?: boolean;
  provide(situation: Situation): Promise<string[]> | string[];
}

/** A part of the system prompt, which changes only with the task or the loaded skill, so that it can be cached. */
interface SystemProvider extends Source {
  place: 'start';
}

/** It is asked at each step. A text that differs from its last is added to the last turn as a note, and stays there. */
export interface NoteProvider extends Source {
  place: 'end';
  /** Its notes are stored under this. */
  name: string;
  /** Tells the model that the last note no longer holds, when there is nothing to take its place. */
  withdrawal?: string;
}

export type ContextProvider = SystemProvider | NoteProvider;
