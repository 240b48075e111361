import { Ledger } from '../ledger.ts';
import type { NoteProvider } from './provider.ts';

/** What keeps the run from being verified, while the model can still do something about it. */
export const doubts: NoteProvider = {
  place: 'end',
  name: 'doubts',
  withdrawal: 'Nothing that was listed as not proven is open any more.',
  share: 0.02,
  untrusted: true,
  provide({ events }) {
    const open = Ledger.of(events).openDoubts;
    return open.length > 0 ? ['Not proven so far:', ...open] : [];
  },
};
