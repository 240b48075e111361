import type { Language } from './language.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'plain';

/** What became of an action or a run, for a person who does not program. */
export interface Account {
  tone: Tone;
  /** A word or three, which answer "was it saved?" wherever that was the point. */
  label: string;
  /** What happened, in whole sentences. It is empty where the label says it all. */
  told: string[];
  /** The site's own message, with the words that introduce it. */
  quote?: { lead: string; text: string } | undefined;
  /** What to do. */
  next?: string | undefined;
}

/** Chinese puts no space between its sentences. */
export const paragraphOf = (sentences: string[], language: Language): string =>
  sentences.join(language === 'en' ? ' ' : '');
