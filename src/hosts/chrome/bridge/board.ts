// What the worker shows of the bridge to the extension's pages, and what they can tell it.
import { unawaited } from '../../../contracts/unawaited.ts';
import type { QuestionCard } from '../../bridge.ts';
import { Cell } from '../cell.ts';

export interface Board {
  /** Each with the title of its tab group, and the folder that it was started in. */
  guests: { title: string; folder: string }[];
  questions: (QuestionCard & { ticket: string; title: string })[];
}

export type ToWorker = { kind: 'connect' } | { kind: 'answer'; ticket: string; answer: 'once' | 'no' };

const KEY = 'bridge';
const EMPTY: Board = { guests: [], questions: [] };

/** For the worker. It is kept in memory, and out of the reach of content scripts. */
export const post = (part: Partial<Board>): Promise<void> =>
  chrome.storage.session.set(Object.fromEntries(Object.entries(part).map(([name, list]) => [`${KEY} ${name}`, list])));

/** For a page. */
export function watchBoard(): Cell<Board> {
  const board = new Cell(EMPTY);
  const read = async () => {
    const { [`${KEY} guests`]: guests = [], [`${KEY} questions`]: questions = [] } = await chrome.storage.session.get();
    board.set({ guests, questions } as Board);
  };
  chrome.storage.session.onChanged.addListener(() => unawaited(read()));
  unawaited(read());
  return board;
}

export const tellWorker = (message: ToWorker): void => unawaited(chrome.runtime.sendMessage(message));
