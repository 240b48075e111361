// The page and the expectations as they stood just before an action's first input.
import type { ElementFacts } from '../../contracts/engine.ts';
import { hasCode } from '../../contracts/errors.ts';
import { says, saysOnly } from '../../lexicon/match.ts';
import { Claims } from '../proof/claims.ts';
import type { Entry } from '../requests/entries.ts';
import type { Purpose } from '../requests/writes.ts';
import { Recording } from '../settle/recording.ts';
import type { Frame } from '../tab/page.ts';
import type { ActionOrder } from './order.ts';
import type { ResolvedAction } from './plan.ts';

export class Baseline {
  readonly recording: Recording;
  readonly claims: Claims;
  /** The control that is used, and the value put into it. An action that resumes another inherits both. */
  readonly element: ElementFacts | undefined;
  readonly entry: Entry | undefined;
  readonly #order: ActionOrder;
  readonly #action: ResolvedAction;
  readonly #resumed: Baseline | undefined;

  constructor(order: ActionOrder, action: ResolvedAction, element?: ElementFacts, resumed?: Baseline) {
    const { page, plan, goals } = order;
    const { found, entry, tool } = action;
    const { entries } = page.tab.network;
    const edits = entry !== undefined && action.use !== 'enter';
    const purpose = resumed?.recording.purpose ?? (plan.navigates ? 'browse' : purposeOf(found?.line, edits, element));
    const isKept = entry && found && purpose !== 'search';
    this.entry =
      resumed?.entry ?? (isKept ? entries.add(`${found.frame.world.contextId} ${found.node}`, entry) : entry);
    for (const given of tool?.entries ?? []) entries.add(`tool ${given.field}`, given);
    this.element = resumed?.element ?? element;
    this.recording = new Recording(page.tab, purpose, found?.frame.world);
    this.claims = new Claims(entries.all, goals);
    this.claims.before = resumed?.claims.before;
    this.#order = order;
    this.#action = action;
    this.#resumed = resumed;
  }

  async take(): Promise<void> {
    const { page, plan, goals } = this.#order;
    const { found, use = 'edit', clears, entry } = this.#action;
    const { recording, claims } = this;
    if (clears === 'dialog') return recording.resumeAfterDialog();
    if (clears === 'hold') return recording.resumeAfterHold(page, this.#resumed?.recording);

    // A submit may replace the page, so note now where it shows the typed values.
    const maySubmit = use !== 'edit' && (this.element?.submits || claims.entries.length > 0);
    const noteDisplay = async (frames: Frame[]) => {
      if (maySubmit && /^(save|press)$/.test(recording.purpose)) claims.before = await claims.ask(page, { frames });
    };
    try {
      // A field's value is its own evidence.
      const visuals = plan.navigates || entry ? undefined : { subject: found?.node };
      await recording.begin(page, goals, { more: noteDisplay, visuals });
    } catch (error) {
      // It must be possible to navigate away from a page that the engine cannot read.
      if (found || !hasCode(error, 'failed')) throw error;
      page.tab.begin(recording.purpose);
    }
  }
}

/** What a control is for, by its role and name. It decides the cases where a request may or may not be a write. */
export function purposeOf(
  { role = '', name = '' }: { role?: string; name?: string } = {},
  edits: boolean,
  element: ElementFacts | undefined,
): Purpose {
  if (role === 'searchbox' || (/^(textbox|combobox|button)$/.test(role) && saysOnly(name, 'search'))) return 'search';
  if ((edits || element?.submits) && saysOnly(element?.form?.purpose ?? '', 'search')) return 'search';
  if (edits) return 'edit';
  return says(element?.name ?? '', 'save') && element?.role !== 'textbox' ? 'save' : 'press';
}
