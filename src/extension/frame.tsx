import { type ReactNode, useLayoutEffect } from 'react';
import { I18nProvider } from 'react-aria-components';
import { preferences } from '../hosts/chrome/settings.ts';
import { useCell } from './use-cell.ts';
import { useLanguage } from './words.ts';

/** Gives a page the user's language and theme. */
export function Frame({ children }: { children: ReactNode }) {
  const language = useLanguage();
  const { theme } = useCell(preferences);
  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.documentElement.dataset.theme = theme;
  }, [language, theme]);
  return <I18nProvider locale={language}>{children}</I18nProvider>;
}
