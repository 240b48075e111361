// Sets one fault up for a write, and takes it down again.
import { Deadline } from '../../contracts/deadline.ts';
import { doubleClicking } from '../../driver/actions/double-click.ts';
import { type Copy, Fault } from '../../driver/network/faults.ts';
import type { Plan } from '../../driver/pipeline/plan.ts';
import type { Session } from '../../driver/session.ts';
import { keepSignIn } from '../../driver/state/keep.ts';
import { Page } from '../../driver/tab/page.ts';
import type { Tab } from '../../driver/tab/tab.ts';
import { fitsRoute } from '../routes.ts';
import type { Values } from '../template.ts';
import type { Yardstick } from '../yardstick.ts';
import { FAULTS, type FaultName, SLOW_MS } from './kinds.ts';

/** Between the two halves of a double click, and the most that the first one's write may take to start. */
export const CLICK_GAP_MS = 150;
const START_MS = 2000;
const UNDO_MS = 10_000;

export class Injection {
  readonly #name: FaultName | 'none';
  readonly #session: Session;
  readonly #page: Page;
  readonly #tab: Tab;
  readonly #fault: Fault;
  readonly #isMessage: boolean;
  #isClickDue = false;
  #putBack: ((page: Page) => Promise<void>) | undefined;

  constructor(name: FaultName | 'none', session: Session, page: Page, sample: Yardstick, values: Values) {
    this.#name = name;
    this.#session = session;
    this.#page = page;
    this.#tab = page.tab;
    this.#isMessage = sample.method === 'SEND';
    const { deadline } = page;
    this.#fault = new Fault({
      effect: FAULTS[name].effect,
      isWrite: (method, url) => method === sample.method && fitsRoute(sample.to, url, values),
      delay: () => (name === 'slow-answer' ? deadline.sleep(SLOW_MS) : deadline.poll(async () => !this.#isClickDue)),
    });
  }

  get copies(): Copy[] {
    return this.#fault.copies;
  }

  async begin(): Promise<void> {
    if (this.#name === 'signed-out') this.#putBack = await keepSignIn(this.#page);
    this.#session.faults.current = this.#fault;
    if (this.#name === 'offline') await this.#setOffline(true, this.#page.deadline);
  }

  /** The step's input, as this fault has it. */
  planFor(plan: Plan): Plan {
    if (this.#name !== 'double-click') return plan;
    const { deadline } = this.#page;
    // A second submit calls off a first that has not reached the server.
    const hasLeft = async () =>
      this.#isMessage || this.copies.some(({ isNavigation, answer }) => !isNavigation || answer);
    return doubleClicking(plan, {
      isUnderWay: (isUnderWay) => {
        this.#isClickDue = isUnderWay;
      },
      between: () => Promise.all([deadline.sleep(CLICK_GAP_MS), deadline.within(START_MS).poll(hasLeft)]),
    });
  }

  /** Goes online again. The write's copies are still counted. */
  async reconnect(): Promise<void> {
    this.#fault.lift();
    await this.#setOffline(false, this.#page.deadline);
  }

  /** It has a time of its own, since it must be done even if the caller's has run out. */
  async end(): Promise<void> {
    const deadline = new Deadline(UNDO_MS);
    this.#session.faults.current = undefined;
    if (this.#name === 'offline') await this.#setOffline(false, deadline);
    await this.#putBack?.(new Page(this.#page.tabs, this.#page.refs, deadline));
  }

  #setOffline(isOffline: boolean, deadline: Deadline): Promise<boolean> {
    return deadline.within(UNDO_MS).allows(this.#session.emulation.setOfflineIn(this.#tab, isOffline));
  }
}
