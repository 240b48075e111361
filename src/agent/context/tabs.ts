import { tabLine } from '../../tools/browser/tabs.ts';
import type { ContextProvider } from './provider.ts';

export const tabs: ContextProvider = {
  place: 'end',
  share: 0.02,
  untrusted: true,
  provide: ({ tabs }) =>
    tabs.length > 1
      ? ['Open tabs:', ...tabs.toSorted((a, b) => Number(b.current) - Number(a.current)).map(tabLine)]
      : [],
};
