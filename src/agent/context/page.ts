import type { NoteProvider } from './provider.ts';

/** The page, when the history cannot show it: at the start, and once its snapshot has been folded away. */
export const page: NoteProvider = {
  place: 'end',
  name: 'page',
  share: 0.2,
  untrusted: true,
  async provide({ showsPage, tabs, read }) {
    if (showsPage || tabs.every(({ url }) => url === 'about:blank')) return [];
    return ['The page now:', ...(await read('page_read', {})).lines];
  },
};
