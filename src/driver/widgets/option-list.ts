import { advise, command, flag } from '../../contracts/advice.ts';
import type { NodeId } from '../../contracts/lines.ts';
import type { Move } from '../../contracts/moves.ts';
import type { FieldState, Option } from '../../contracts/widgets.ts';
import { says } from '../../lexicon/match.ts';
import { optionsNamed } from '../../values/same-value.ts';
import type { Found } from '../locator/locator.ts';
import type { Field } from './field.ts';
import { closePopup, openPopup, tryClosing } from './popup.ts';
import { replaceText } from './text.ts';

const LOADING_MS = 4000;
const MAX_PAGES = 400;

const isNotice = (text: string) => says(text, 'noResults') || says(text, 'loading');

/** The list of a dropdown: opens it, and finds an option in it by looking, typing and scrolling. */
export class OptionList {
  readonly trigger: Found;
  /** Every label that has been seen. */
  readonly labels = new Set<string>();
  multiple = false;
  /** The moves that opened it, that found and clicked an option, and that first closed it. */
  readonly took: Record<'opening' | 'picking' | 'closing', Move[]> = { opening: [], picking: [], closing: [] };
  #searching: Move | undefined;
  #hasScrolled = false;
  readonly #field: Field;
  #searchBox: NodeId | undefined;
  #firstFocus: NodeId | undefined;
  #loading = false;
  /** The trigger has said that it is expanded, so it also says when it is not. */
  #tellsState = false;
  #typed: string | undefined;
  /** The labels that were on offer, without the disabled ones. */
  readonly #offered = new Set<string>();

  constructor(field: Field) {
    const { traits } = field;
    this.#field = field;
    this.trigger = traits.standIn ? field.part(traits.standIn) : field.found;
  }

  /** A list that is open already is closed first, because options are recognised by their appearing. */
  async open(mayBeOpen: boolean): Promise<void> {
    const field = this.#field;
    const { actor, traits } = field;
    if (traits.expanded) {
      await tryClosing(field, this.trigger, async () => (await field.engine.traits(traits.node)).expanded);
    } else if (mayBeOpen) {
      await field.leave();
      await actor.settle();
    }
    this.took.opening = [await openPopup(field, this.trigger)];
    const options = await this.#lookWhenLoaded();
    this.#tellsState = (await field.engine.traits(this.trigger.node)).expanded;
    if (options.length > 0 || this.#tellsState) return;
    this.took.opening.push({ do: 'press', value: 'ArrowDown' });
    await actor.keyboard.press('ArrowDown');
    await actor.settle();
    if ((await this.#lookWhenLoaded()).length === 0 && !this.#searchBox)
      field.refuse('opened no list of options', advise`Run ${command('snapshot')}, and click the option itself.`);
  }

  async look(): Promise<Option[]> {
    const { engine } = this.#field;
    const { options, multiple, loading, search } = await engine.options(this.trigger.node);
    const focused = await engine.focused();
    const traits = focused && (await engine.traits(focused.node));
    this.#searchBox =
      search ??
      (traits?.text === 'input' && !traits.readOnly && !this.#hasLeft(traits.node) ? traits.node : this.#searchBox);
    this.#loading = loading;
    this.multiple ||= multiple;
    const real = options.length === 1 && isNotice(options[0]?.lines[0] ?? '') ? [] : options;
    for (const {
      lines: [label = ''],
      disabled,
    } of real) {
      this.labels.add(label);
      if (!disabled) this.#offered.add(label);
    }
    return real;
  }

  /** Clicks the option, or the path of options, that a value names. Returns the labels under which it may show. */
  async choose(value: string, isMultiple: () => boolean): Promise<string[]> {
    const { actor } = this.#field;
    const isPath = value.includes('>') && optionsNamed(await this.look(), value).length === 0;
    const path = isPath ? value.split(/\s*>\s*/) : [value];
    const labels: string[] = [];
    let option: Option | undefined;
    for (const [level, label] of path.entries()) {
      option = isPath ? await this.#inColumn(label, level) : await this.seek(label);
      labels.push(option.lines[0] ?? '');
      if (level === 0) await this.#notePick(option, label, isPath);
      if (
        option.selected &&
        isMultiple() &&
        this.#typed === undefined &&
        level === path.length - 1 &&
        (option.hasBox || (await this.#isShown(option)))
      )
        break;
      await actor.mouse.click(this.#field.part(option.node, label));
      await actor.settle();
    }
    return [labels.join(' > '), ...labels, option?.lines.join(' ') ?? ''];
  }

  async seek(value: string): Promise<Option> {
    const { actor } = this.#field;
    let options = await this.look();
    if (options.length === 0 && !this.#searchBox) {
      await openPopup(this.#field, this.#field.part(this.trigger.node));
      options = await this.#lookWhenLoaded();
    }
    // Typing and pressing Enter would take the first match, which is often a longer one.
    if (optionsNamed(options, value).length === 0 && this.#searchBox) {
      this.#searching ??= await this.#field.moves.at(this.#searchBox, { do: 'search' });
      await this.#field.engine.focus(this.#searchBox);
      await replaceText({ actor, traits: { ...this.#field.traits, text: 'input' } }, value);
      this.#typed = value;
      await actor.settle(LOADING_MS);
      options = await this.#lookWhenLoaded();
    }
    return this.#scrollTo(value, options, () => this.look());
  }

  async close(): Promise<void> {
    const closing = await closePopup(this.#field, this.trigger, () => this.isOpen());
    if (this.took.closing.length === 0) this.took.closing = closing;
  }

  /** Leaves the widget as it was found. Emptying the search box would clear some widgets' value, so leaving comes first. */
  async abandon(before: FieldState): Promise<void> {
    const field = this.#field;
    await this.close();
    if (this.#typed === undefined || (await field.read()).value !== this.#typed) return;
    await field.leave();
    await field.actor.settle();
    if ((await field.read()).value !== this.#typed || !(await field.engine.focus(field.traits.node))) return;
    await replaceText(field, before.value ?? '');
    await field.leave();
  }

  async isOpen(): Promise<boolean> {
    const { engine } = this.#field;
    const { options, search } = await engine.options(this.trigger.node);
    const { expanded } = await engine.traits(this.trigger.node);
    // A tooltip that the pointer has brought up would pass for an option.
    if (this.#tellsState && !expanded) return false;
    return search !== undefined || options.some(({ lines: [label = ''] }) => expanded || this.labels.has(label));
  }

  async #notePick({ node, lines }: Option, label: string, path: boolean): Promise<void> {
    const loosely = lines.join(' ') !== label;
    const pick = await this.#field.moves.at(node, { do: 'pick', path, loosely }, 'peers');
    const scroll: Move[] = this.#hasScrolled && !path ? [{ ...pick, do: 'scroll' }] : [];
    this.took.picking = [...(this.#searching ? [this.#searching] : []), ...scroll, pick];
  }

  /** The focus may have gone on to the form's next field, which is no search box. */
  #hasLeft(focused: NodeId): boolean {
    this.#firstFocus ??= focused;
    return focused !== this.#firstFocus;
  }

  async #isShown({ lines: [label = ''] }: Option): Promise<boolean> {
    const { shown, chosen = shown } = await this.#field.read();
    return chosen.some((text) => text.includes(label) || /\d/.test(text));
  }

  async #lookWhenLoaded(): Promise<Option[]> {
    const patience = this.#field.actor.page.deadline.reserving(1500).within(LOADING_MS);
    const loaded = await patience.poll(async () => {
      const options = await this.look();
      return !(this.#loading && options.length < 2) && options;
    }, 50);
    return loaded ?? [];
  }

  async #inColumn(label: string, level: number): Promise<Option> {
    const column = async () => {
      const options = await this.#lookWhenLoaded();
      const lists = [...new Set(options.map((option) => option.list))];
      return options.filter((option) => option.list === (lists[level] ?? lists.at(-1)));
    };
    const options = await column();
    this.#offered.clear();
    for (const {
      lines: [name = ''],
      disabled,
    } of options)
      if (!disabled) this.#offered.add(name);
    return this.#scrollTo(label, options, column);
  }

  /** A virtual list renders only what shows, so it is read page by page from its start. */
  async #scrollTo(value: string, shown: Option[], look: () => Promise<Option[]>): Promise<Option> {
    const field = this.#field;
    const patience = field.actor.page.deadline.reserving(1500);
    let options = shown;
    for (let page = 0; ; page++) {
      const matches = optionsNamed(options, value);
      const [option, another] = matches.filter(({ disabled }) => !disabled);
      if (option && another && option.lines.join() !== another.lines.join())
        field.refuseChoice(
          value,
          'ambiguous',
          matches.map(({ lines }) => lines.join(' ')),
        );
      if (option && another && option.list === another.list) field.refuseChoice(value, 'ambiguous', [value]);
      if (option) return option;
      if (matches.length > 0) field.refuseChoice(value, 'disabled', [...this.#offered]);

      const last = options.at(-1)?.node;
      const turned =
        last &&
        ((page === 0 && (await field.engine.turnList(last, 'start'))) || (await field.engine.turnList(last, 'next')));
      if (!turned || page === MAX_PAGES) field.refuseChoice(value, 'missing', [...this.#offered]);
      if (patience.passed)
        field.refuse('has a list too long to search in the time', advise`Give it longer with ${flag('timeout')}.`);
      this.#hasScrolled = true;
      await field.engine.nextFrame();
      options = await look();
      // The same rows after a scroll: either the list is not virtual, or it renders late, or it fetches more.
      if (options.at(-1)?.node === last) {
        await field.actor.settle();
        options = await look();
      }
    }
  }
}
