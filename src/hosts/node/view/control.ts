// Who has a session's browser, the agent or a person, and what the agent last did with it.
import { advise, command } from '../../../contracts/advice.ts';
import type { Deadline } from '../../../contracts/deadline.ts';
import { SurefootError } from '../../../contracts/errors.ts';
import type { ViewState } from '../../../contracts/view.ts';
import { outcomesIn } from '../../../tools/reply.ts';
import type { Result } from '../../../tools/tool.ts';

const MAX_VERDICTS = 20;
const HANDED_BACK = 'a person has used the browser and handed it back, so the page may be another';

export class Control {
  verdicts: ViewState['verdicts'] = [];
  /** The viewer that has taken over. */
  holder: object | undefined;
  #handBacks = 0;
  #isNews = false;

  record(result: Result): void {
    const latest = outcomesIn(result).map(({ verdict, summary }) => ({ verdict, summary, time: Date.now() }));
    this.verdicts = [...latest.reverse(), ...this.verdicts].slice(0, MAX_VERDICTS);
  }

  handBack(viewer: object): void {
    if (this.holder !== viewer) return;
    this.holder = undefined;
    this.#handBacks++;
    this.#isNews = true;
  }

  async nextHandBack(deadline: Deadline): Promise<boolean> {
    const before = this.#handBacks;
    return (await deadline.poll(async () => this.#handBacks > before, 100)) === true;
  }

  /** Returns once the agent may go on, with a note if a person has been there. */
  async agentsTurn(deadline: Deadline): Promise<string[]> {
    if (this.holder && !(await this.nextHandBack(deadline.reserving(500)))) {
      throw new SurefootError('refused', 'a person has taken over the browser; nothing was sent', {
        cause: 'unsent',
        next: advise`Run ${command('view --wait')}, which returns when they hand it back.`,
      });
    }
    const notes = this.#isNews ? [HANDED_BACK] : [];
    this.#isNews = false;
    return notes;
  }
}
