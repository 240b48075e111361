import { tabLine } from '../../tools/browser/tabs.ts';
import type { NoteProvider } from './provider.ts';

export const tabs: NoteProvider = {
  place: 'end',
  name: 'tabs',
  withdrawal: 'Only one tab is open now.',
  share: 0.02,
  untrusted: true,
  provide: ({ tabs }) =>
    tabs.length > 1
      ? ['Open tabs:', ...tabs.toSorted((a, b) => Number(b.current) - Number(a.current)).map(tabLine)]
      : [],
};
