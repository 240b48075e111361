// Puts each of a workflow's writes through each fault.
import { advise, flag } from '../../contracts/advice.ts';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { refusalOf } from '../../driver/network/faults.ts';
import type { WorkflowStore } from '../file.ts';
import { type Replaying, replay } from '../replay.ts';
import type { Step } from '../step.ts';
import type { Values } from '../template.ts';
import { signIn } from '../tools/run.ts';
import type { Variety } from '../variety.ts';
import { actionsOf, type Numbered, type Workflow } from '../workflow.ts';
import type { Yardstick } from '../yardstick.ts';
import { doubtAbout, findingsIn, storedBy, type Trial } from './findings.ts';
import { FAULTS, type FaultName } from './kinds.ts';
import { type Count, canLook, countStored, recordsIn, upTo } from './stored.ts';
import { toldBy } from './told.ts';
import { type Observed, troubleIn, underFault } from './trial.ts';
import { pictureOf } from './watch.ts';

/** A list may lag behind its database. */
const LAG_MS = 1000;

export interface Campaign {
  workflow: Workflow;
  store: WorkflowStore;
  variety: Variety;
  faults: FaultName[];
  replayingFor(values: Values): Replaying;
  onTrial(trial: Trial): void;
}

/** The trials of the write at one step. The first has no fault, and is the measure of the others. */
export class WriteTrials {
  readonly #campaign: Campaign;
  readonly #number: number;
  readonly #step: Step;
  readonly #workflow: Workflow;
  /** Every varied value so far, with its sample. */
  readonly #used = new Map<string, string>();
  #good: Observed | undefined;
  /** What a look counts for one record, if a look tells this run's record from no record. */
  #one: Count | undefined;

  constructor(campaign: Campaign, number: number) {
    this.#campaign = campaign;
    this.#number = number;
    this.#workflow = upTo(campaign.workflow, number);
    this.#step = this.#workflow.steps.at(-1) as Step;
  }

  async run(): Promise<void> {
    const { faults, onTrial } = this.#campaign;
    onTrial(await this.#try('none').catch((error) => Promise.reject(this.#unfit(error))));
    for (const fault of faults) {
      const started = performance.now();
      const unrun = (status: 'skipped' | 'broken', why: string): Trial => {
        return { step: this.#number, fault, ms: performance.now() - started, status, findings: [], why };
      };
      const why = FAULTS[fault].whyNot?.(this.#step, this.#good?.copies[0]);
      const broken = (error: unknown) =>
        hasCode(error, 'failed', 'refused', 'timeout', 'lost') ? unrun('broken', error.message) : Promise.reject(error);
      onTrial(why ? unrun('skipped', why) : await this.#try(fault).catch(broken));
    }
  }

  async #try(fault: FaultName | 'none'): Promise<Trial> {
    const { variety, replayingFor } = this.#campaign;
    const started = performance.now();
    const values = variety.next();
    for (const name of variety.varied) this.#used.set(values[name] ?? '', name);
    const replaying = () => replayingFor(values);
    const sample = this.#step.sample as Yardstick;
    const isMessage = sample.method === 'SEND';

    const observed = await underFault(await this.#leadIn(replaying), fault, replaying());
    if (observed.copies.length === 0 && !isMessage && fault !== 'offline')
      throw new SurefootError('failed', `step ${this.#number} sent no ${sample.method} ${sample.to}`);
    this.#good ??= observed;
    const told = toldBy(observed.scene, this.#good.scene, (text) => this.#blur(text));
    const records =
      fault === 'none'
        ? await this.#calibrate(replaying)
        : await this.#count(observed, told.means === 'success', replaying);
    const stored = storedBy(observed, records, isMessage);
    const findings = fault === 'none' ? [] : findingsIn(told, stored, observed.keepsInput);
    const varied = variety.varied.map((name) => values[name] ?? '');
    const doubt = findings.length > 0 ? undefined : doubtAbout(fault, sample, stored, observed.copies, varied);
    const { context } = replaying();
    return {
      step: this.#number,
      fault,
      status: findings.length > 0 ? 'failed' : doubt ? 'in-doubt' : 'passed',
      findings,
      doubt,
      told,
      stored,
      sent: observed.copies.length,
      refusal: fault === 'refusal' ? refusalOf(observed.copies[0]?.body ?? '') : undefined,
      pressedAgain: observed.pressedAgain,
      values,
      pictures: {
        page: observed.scene.picture,
        records: findings.includes('duplicate') ? await pictureOf(await context.page(), context) : undefined,
      },
      ms: performance.now() - started,
    };
  }

  /** Takes the steps before the write, and returns the write's own. */
  async #leadIn(replaying: () => Replaying): Promise<Numbered> {
    const { store } = this.#campaign;
    const actions = actionsOf(this.#workflow, replaying().values);
    const write = actions.pop();
    if (write?.number !== this.#number)
      throw new SurefootError('failed', `these values leave step ${this.#number} out`);
    // A workflow may begin with its write, and there must be a page to watch.
    if (actions.length === 0)
      actions.push({ number: 1, action: { do: 'open', value: 'about:blank' }, opensRow: false });
    let replayed = await replay(actions, replaying());
    if (replayed.pause === 'signed-out' && this.#workflow.signIn) {
      await signIn(this.#workflow.signIn, store, replaying());
      replayed = await replay(actions, replaying());
    }
    const trouble = troubleIn(replayed);
    if (trouble) throw trouble;
    return write;
  }

  /** A look is trusted only if it finds the record that was just saved, and none for values that were never sent. */
  async #calibrate(replaying: () => Replaying): Promise<number | undefined> {
    const { variety, replayingFor } = this.#campaign;
    if (variety.varied.length === 0 || !canLook(this.#workflow)) return undefined;
    const look = (by: Replaying) => countStored(this.#workflow, variety.varied, by, false);
    const one = await look(replaying());
    if (one.times.length === 0 || (await look(replayingFor(variety.next()))).times.length > 0) return undefined;
    this.#one = one;
    return 1;
  }

  async #count({ copies }: Observed, isClaimed: boolean, replaying: () => Replaying): Promise<number | undefined> {
    if (!this.#one) return undefined;
    const left = copies.filter((copy) => copy.left).length;
    const look = () => countStored(this.#workflow, this.#campaign.variety.varied, replaying(), left !== 1);
    let count = await look();
    if (count.times.length === 0 && isClaimed && left > 0)
      count = await replaying().context.deadline.sleep(LAG_MS).then(look);
    return count.failed ? undefined : recordsIn(count, this.#one);
  }

  #blur(text: string): string {
    return [...this.#used].reduce((rest, [value, name]) => rest.replaceAll(value, name), text).replace(/\d+/g, '0');
  }

  #unfit(error: unknown): unknown {
    if (!hasCode(error, 'failed')) return error;
    const { varied } = this.#campaign.variety;
    const keep = advise` If the site takes no other ${varied.join(' or ')} than the sample's, give it with ${flag('param')}.`;
    return new SurefootError('failed', `the workflow does not go through even with no fault: ${error.message}`, {
      details: error.advice.details,
      next: advise`Mend that first.${varied.length > 0 ? keep : ''}`,
    });
  }
}
