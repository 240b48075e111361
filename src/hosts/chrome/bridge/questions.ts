// The approvals that guests wait for. They are shown in a small window, which is open while there is one.
import { unawaited } from '../../../contracts/unawaited.ts';
import type { Calls } from '../../bridge.ts';
import { type Board, post } from './board.ts';

type Answer = Awaited<ReturnType<Calls['ask']>>;

export class Questions {
  readonly #open = new Map<string, { question: Board['questions'][number]; settle(answer: Answer): void }>();
  #window: Promise<number | undefined> | undefined;

  ask(question: Board['questions'][number]): Promise<Answer> {
    this.#open.get(question.ticket)?.settle('nobody');
    return new Promise((settle) => {
      this.#open.set(question.ticket, { question, settle });
      this.#show();
    });
  }

  answer(ticket: string, answer: Answer): void {
    this.#open.get(ticket)?.settle(answer);
    if (this.#open.delete(ticket)) this.#show();
  }

  /** Leaves one guest's questions unanswered, or everyone's. */
  withdraw(title?: string): void {
    for (const { question } of this.#open.values())
      if (title === undefined || title === question.title) this.answer(question.ticket, 'nobody');
  }

  #show(): void {
    unawaited(post({ questions: [...this.#open.values()].map(({ question }) => question) }));
    if (this.#open.size > 0) {
      this.#window ??= this.#openWindow();
    } else if (this.#window) {
      unawaited(this.#window.then((id) => chrome.windows.remove(id as number)));
      this.#window = undefined;
    }
  }

  #openWindow(): Promise<number | undefined> {
    const opening = chrome.windows
      .create({ url: 'approve.html', type: 'popup', width: 440, height: 520 })
      .then((made) => made?.id);
    const onRemoved = async (id: number) => {
      if (id !== (await opening)) return;
      chrome.windows.onRemoved.removeListener(listener);
      if (this.#window === opening) this.withdraw();
    };
    const listener = (id: number) => unawaited(onRemoved(id));
    chrome.windows.onRemoved.addListener(listener);
    return opening;
  }
}
