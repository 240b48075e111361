// A person shows a task in the session's tabs. Nothing is sent to the page for them, and nothing of theirs is held up.
import { Deadline } from '../../contracts/deadline.ts';
import { orNothing } from '../../contracts/errors.ts';
import type { Input, Report } from '../../contracts/interactions.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { purposeOf } from '../pipeline/baseline.ts';
import type { Prover } from '../proof/prover.ts';
import { type Entry, isDistinctiveText, isPlainText } from '../requests/entries.ts';
import { Page } from '../tab/page.ts';
import type { Tab } from '../tab/tab.ts';
import type { World } from '../tab/world.ts';
import { type Deed, type Interaction, inputOf, type Setting, worldOf } from './interaction.ts';
import { Listener } from './listener.ts';
import { type Cause, Stretch } from './stretch.ts';

const MAX_INTERACTIONS = 2000;
const MAX_SOUGHT = 100;
const LOOK_MS = 3000;

export interface Audience {
  /** Gets each interaction once the next has begun, and the last one at the end. */
  onInteraction(interaction: Interaction): void;
  /** There is no tab left to watch, or no room for more. */
  onEnd(): void;
}

export class Demonstration {
  readonly #interactions: Interaction[] = [];
  readonly #start: Page;
  readonly #prover: Prover;
  readonly #audience: Audience;
  readonly #over = new AbortController();
  readonly #observing = new Set<Promise<void>>();
  readonly #frameNames = new WeakMap<World, string>();
  /** By its field's name, which outlasts a reload, the text that was last entered. */
  readonly #texts = new Map<string, string>();
  #latest: { interaction: Interaction; cause: Cause; stretch: Stretch } | undefined;
  /** The last press was left out, and so is what is reported of it later. */
  #wasIgnored = false;
  #isFinishing = false;
  #removeListener: (() => void) | undefined;

  constructor(page: Page, prover: Prover, audience: Audience) {
    this.#start = page;
    this.#prover = prover;
    this.#audience = audience;
  }

  async begin(): Promise<void> {
    const { tabs, deadline } = this.#start;
    const listener = new Listener({
      report: (report, tab, world) => this.#hear(report, tab, world),
      navigation: (address, tab, isTraversal) => {
        const isPagesOwn = isTraversal && this.#latest?.cause.input && !this.#latest.stretch.isSettled;
        if (!isPagesOwn) this.#add({ kind: 'open', address }, { tab, purpose: 'browse' });
      },
      dialog: (deed, tab) => this.#add(deed, { purpose: 'press', ...this.#latest?.cause, tab }),
      fileChooser: () => this.#turn('chooser'),
      loaded: () => unawaited(this.#look()),
      closed: () => tabs.all.every((tab) => tab.closed) && this.#audience.onEnd(),
    });
    this.#removeListener = await tabs.instrument(listener, deadline);
    tabs.followPopupsFor(Number.POSITIVE_INFINITY);
    await this.#look();
  }

  /** Waits for what the last inputs set off, and stops watching. */
  async finish(deadline: Deadline): Promise<Interaction[]> {
    const { tabs } = this.#start;
    await this.#readValues(deadline.within(LOOK_MS));
    this.#isFinishing = true;
    // Nobody may be left to answer it.
    const isHeld = () => tabs.all.some((tab) => tab.dialog);
    await deadline.poll(async () => this.#observing.size === 0 || isHeld());
    this.#over.abort();
    await Promise.allSettled(this.#observing);

    this.#removeListener?.();
    tabs.followPopupsFor(0);
    for (const tab of tabs.all) tab.end();
    this.#close(tabs.all.at(-1));
    for (const each of this.#interactions) each.frame = this.#frameNames.get(worldOf(each) as World);
    return this.#interactions;
  }

  #hear(report: Report, tab: Tab, world: World): void {
    if (report.type === 'input') this.#hearInput(report.input, tab, world);
    else if (report.type === 'value') this.#hearValue(report, tab, world);
    else this.#turn(report.type);
  }

  #hearInput(input: Input, tab: Tab, world: World): void {
    const { stretch, cause } = this.#latest ?? {};
    const isAgain = cause?.world === world && cause.input?.subject.node === input.subject.node;
    // An impatient person presses again, or on the page, while they wait.
    const isImpatient = stretch?.isBusy === true && input.kind === 'press' && (input.mayBeIdle || isAgain);
    this.#wasIgnored = isImpatient || !this.#start.tabs.fence.allows(input.url);
    if (this.#wasIgnored) return;
    const replaced = this.#interactions.findIndex(
      (each) => worldOf(each) === world && inputOf(each)?.number === input.replaces && each.effect !== 'write',
    );
    if (replaced >= 0) this.#interactions.splice(replaced, 1);
    const mayChoose = !/^(button|link)$/.test(input.facts.role);
    const sets = input.controls.some(
      ({ place, control }) => place === 'on' || (mayChoose && control.kind === 'dropdown'),
    );
    const edits = sets && input.kind !== 'key' && !input.facts.submits;
    this.#add(
      { kind: 'input', input, world },
      { tab, purpose: purposeOf(input.subject.meaning, edits, input.facts), input, world },
    );
  }

  #hearValue({ node, value, isEntered }: Report & { type: 'value' }, tab: Tab, world: World): void {
    const controlIn = (each: Interaction) =>
      worldOf(each) === world ? inputOf(each)?.controls.find(({ control }) => control.node === node) : undefined;
    const interaction = this.#interactions.findLast(controlIn);
    const control = interaction && controlIn(interaction)?.control;
    if (!interaction || !control) return;
    const earlier = interaction.settings.find((each) => each.control.node === node);
    const setting = { control, value, entered: isEntered ? value : earlier?.entered };
    interaction.settings = [...interaction.settings.filter((each) => each !== earlier), setting];

    const latest = this.#latest?.interaction === interaction ? this.#latest : undefined;
    if (latest?.stretch.isSettled && isEntered) this.#observe(interaction, latest.cause);
    else if (latest && isEntered) latest.stretch.enteredAt = performance.now();
    // A form that is cleared after its save has not been given new values.
    if (latest && latest.cause.purpose !== 'edit' && latest.cause.purpose !== 'search') return;
    const isPopupsSearch = inputOf(interaction)?.controls.some(
      (outer) => outer.place === 'popup' && outer.control.kind !== 'field' && outer.control.node !== node,
    );
    if (!isPopupsSearch) this.#enter(entryOf(setting), `${world.contextId} ${node}`, interaction, tab);
  }

  /** The tracker knows a write by the entries that it carries. */
  #enter(entry: Entry, key: string, interaction: Interaction, tab: Tab): void {
    const latest = this.#latest?.interaction === interaction ? this.#latest : undefined;
    if (isPlainText(entry) && isDistinctiveText(entry)) this.#texts.set(entry.field || key, entry.value);
    else if (entry.value) this.#texts.delete(entry.field || key);
    if (latest?.cause.purpose === 'search') return;
    const kept = tab.network.entries.add(key, entry);
    if (latest) latest.stretch.entry = kept;
  }

  #turn(turned: NonNullable<Interaction['turned']>): void {
    if (this.#latest && !this.#wasIgnored) this.#latest.interaction.turned ??= turned;
  }

  #add(deed: Deed, cause: Cause): void {
    if (this.#isFinishing) return;
    const { tab } = cause;
    const { url } = tab.navigation;
    this.#close(this.#start.tabs.all.at(-1));
    this.#start.tabs.stack.raise(tab);
    const interaction: Interaction = { deed, tab, url, after: url, effect: 'page', settings: [] };
    this.#interactions.push(interaction);
    this.#observe(interaction, cause);
    if (this.#interactions.length >= MAX_INTERACTIONS) this.#audience.onEnd();
  }

  /** Ends the latest interaction, which has led to the tab that is current. */
  #close(current: Tab | undefined): void {
    if (!this.#latest) return;
    const { interaction } = this.#latest;
    interaction.after = (current ?? interaction.tab).navigation.url;
    this.#audience.onInteraction(interaction);
  }

  #observe(interaction: Interaction, cause: Cause): void {
    this.#latest?.stretch.cut();
    const stretch = new Stretch(cause);
    this.#latest = { interaction, cause, stretch };
    const follow = async () => {
      const aftermath = await stretch.observe({
        page: (deadline) => this.#page(deadline),
        prover: this.#prover,
        signal: this.#over.signal,
        sought: () => this.#sought,
        readValues: (deadline) => this.#readValues(deadline),
      });
      // Typing may go on after an autosave.
      if (aftermath.effect === 'write' || interaction.effect !== 'write') Object.assign(interaction, aftermath);
      if (this.#latest?.stretch === stretch) this.#rest(stretch);
    };
    const following = follow()
      .catch(orNothing)
      .finally(() => this.#observing.delete(following));
    this.#observing.add(following);
  }

  /** Until the next input, what the page does is its background. */
  #rest(stretch: Stretch): void {
    stretch.cut();
    for (const tab of this.#start.tabs.all) tab.network.end();
    for (const world of this.#worlds) {
      const last = this.#interactions.findLast((each) => worldOf(each) === world);
      unawaited(world.call('rest', (last && inputOf(last)?.number) ?? 0, this.#sought));
    }
    unawaited(this.#look());
  }

  /** Shows the engines what only the driver can see, before they are asked about the next input. */
  async #look(): Promise<void> {
    const page = this.#page(new Deadline(LOOK_MS));
    const frames = (await page.look().catch(orNothing)) ?? [];
    for (const { world, owner } of frames.filter(({ world }) => !this.#frameNames.has(world))) {
      const iframe = await owner?.frame.engine.describe(owner.node).catch(orNothing);
      if (iframe?.name) this.#frameNames.set(world, iframe.name);
    }
  }

  async #readValues(deadline: Deadline): Promise<void> {
    const world = this.#latest?.cause.world;
    if (world && !this.#latest?.cause.tab.dialog) await deadline.allows(world.call('reportValues').catch(orNothing));
  }

  #page(deadline: Deadline): Page {
    return new Page(this.#start.tabs, this.#start.refs, deadline);
  }

  get #worlds(): World[] {
    return this.#start.tabs.all.flatMap((tab) => tab.renderers).flatMap((renderer) => renderer.all);
  }

  get #sought(): string[] {
    return [...new Set(this.#texts.values())].slice(-MAX_SOUGHT);
  }
}

function entryOf({ control: { kind, meaning, secret, old }, value, entered }: Setting): Entry {
  const field = meaning.name;
  if (kind === 'toggle' || kind === 'radio') return { kind: 'toggle', field, value: value.text, old: old.text };
  if (value.chosen.length > 0 || kind === 'list')
    return { kind: 'choice', field, value: value.chosen.join(', '), old: old.chosen.join(', ') };
  const text = value.text || (entered?.text ?? '');
  if (meaning.secret) return { kind: 'secret', field, value: text, old: '' };
  return { kind: 'text', field, value: text, old: old.text, ...(secret && { secret }) };
}
