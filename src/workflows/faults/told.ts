// What a person would take from a page after a save. The page after a save with no fault is the measure of success.
import { toneOfWords } from '../../lexicon/tone.ts';
import type { Sighting } from './watch.ts';

export interface Told {
  /** `other`: it said something that it does not say after a good save, and that is no plain complaint. */
  means: 'success' | 'failure' | 'other' | 'nothing';
  by?: 'words' | 'record' | 'next-page' | 'sign-in' | 'error-page';
  words?: string | undefined;
  /** What shows that it is still at work: a spinner, a disabled button, or these words. */
  busy?: 'spinner' | 'disabled' | { words: string } | undefined;
}

/** All that was seen of the page, with the alerts that it raised and the state of the control that was used. */
export interface Scene extends Sighting {
  alerts: string[];
  isDisabled: boolean;
}

const ELLIPSIS = /(…|\.\.\.)$/;
/** A label or a counter that changes says nothing to anyone. */
const PHRASE = /\p{L}\S*\s+\S*\p{L}|[\u2e80-\ud7af]{3}/u;

const CLOSER = /^[×✕✖]\s*|\s*[×✕✖]$/g;

interface Usual {
  has(text: string): boolean;
  /** It only says that work is going on, as "Saving…" does. */
  isProgress(text: string): boolean;
}

/** `blur` takes from a text what differs between runs. */
export function toldBy(scene: Scene, good: Scene, blur: (text: string) => string): Told {
  const among = (texts: string[]) => {
    const blurred = new Set(texts.map(blur));
    return (text: string) => blurred.has(blur(text));
  };
  const textsOf = (messages: Scene['messages']) => messages.map(({ text }) => text);
  const stays = among(good.texts);
  const passes = among(textsOf(good.messages.filter(({ tone, stayed }) => tone === 'neutral' && !stayed)));
  const usual = {
    has: among([...good.texts, ...good.alerts, ...textsOf(good.messages)]),
    isProgress: (text: string) => (ELLIPSIS.test(text) || passes(text)) && !stays(text),
  };
  const told = meaningOf(scene, usual);
  if (scene.spins && !good.spins) return { ...told, busy: 'spinner' };
  if (told.means !== 'nothing') return told;
  const words = scene.texts.find(usual.isProgress);
  return { ...told, busy: words ? { words } : scene.isDisabled && !good.isDisabled ? 'disabled' : undefined };
}

function meaningOf(scene: Scene, { has: isUsual, isProgress }: Usual): Told {
  const isPhrase = (text: string) => PHRASE.test(text) && !isProgress(text);
  const saying = (means: Told['means'], words: string): Told => ({
    means,
    by: 'words',
    words: words.replace(CLOSER, ''),
  });
  if (scene.errorPage) return { means: 'failure', by: 'error-page' };
  if (scene.asksToSignIn) return { means: 'failure', by: 'sign-in' };

  const messages = [
    ...scene.messages,
    ...scene.alerts.map((text) => ({ text, tone: toneOfWords(text), stayed: true })),
  ];
  const clear = messages.filter(({ tone, text }) => tone === 'success' || (tone === 'complaint' && !isUsual(text)));
  // Of two messages, one that stays or comes later overrules the other. Side by side, the complaint is believed.
  const last = clear.find(({ tone, stayed }) => stayed && tone === 'complaint') ?? clear.at(-1);
  if (last?.tone === 'complaint') return saying('failure', last.text);

  const said = messages.map(({ text }) => text).filter(isPhrase);
  const unusual = said.find((text) => !isUsual(text));
  if (unusual) return saying(toneOfWords(unusual) === 'success' ? 'success' : 'other', unusual);
  const [usualMessage] = last ? [last.text] : said;
  if (usualMessage) return saying('success', usualMessage);

  const phrases = scene.texts.filter(isPhrase);
  const remark = phrases.find((text) => !isUsual(text));
  if (remark) return saying('other', remark);
  if (scene.showsRecord) return { means: 'success', by: 'record' };
  return phrases.length > 0 ? { means: 'success', by: 'next-page', words: phrases[0] } : { means: 'nothing' };
}
