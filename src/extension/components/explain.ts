import type { Advice, AdvicePart } from '../../contracts/advice.ts';
import type { Cause } from '../../contracts/errors.ts';
import type { Explanation } from '../../wording/troubles/explanation.ts';
import { explain, explainCause, type Trouble } from '../../wording/troubles/index.ts';
import { useLanguage } from '../words.ts';

export const sentence = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?…。]$/.test(text) ? '' : '.');

export function useKnownCause(): (cause: Cause) => Explanation | undefined {
  const language = useLanguage();
  return (cause) => explainCause({ cause }, language);
}

/** The panel has no command line, so a sentence that names a command or a flag is left out. */
function withoutCommands(advice: Advice): string {
  const sentences: AdvicePart[][] = [[]];
  for (const part of [advice].flat()) {
    for (const piece of typeof part === 'string' ? part.split(/(?<=\. )/) : [part]) {
      sentences.at(-1)?.push(piece);
      if (typeof piece === 'string' && piece.endsWith('. ')) sentences.push([]);
    }
  }
  const kept = sentences.filter((parts) => parts.every((part) => typeof part === 'string'));
  return kept.flat().join('').trim();
}

interface ToldTrouble extends Trouble {
  message: string;
  next?: Advice | undefined;
  /** It is there if the message names a command or a flag. */
  hints?: unknown;
}

/** A cause without words of its own is told by its message, where the reader can read that, and else in general. */
export function useExplain(): (trouble: ToldTrouble) => Explanation {
  const language = useLanguage();
  return (trouble) => {
    const { message, next = '', hints } = trouble;
    const isReadable = language === 'en' && !hints && !explainCause(trouble, language);
    return isReadable ? [sentence(message), withoutCommands(next) || undefined] : explain(trouble, language);
  };
}
