// Each screen keeps its own dictionary, in a `words.ts` beside it.
import { preferences } from '../hosts/chrome/settings.ts';
import type { Language } from '../wording/language.ts';
import { useCell } from './use-cell.ts';

export function useLanguage(): Language {
  const { language } = useCell(preferences);
  if (language !== 'auto') return language;
  return chrome.i18n.getUILanguage().startsWith('zh') ? 'zh-CN' : 'en';
}

/** Returns the hook that gives the dictionary in use. English sets its shape, so a missing key does not compile. */
export function defineWords<Words>(en: Words, zh: NoInfer<Words>): () => Words {
  return function useWords() {
    return useLanguage() === 'en' ? en : zh;
  };
}
