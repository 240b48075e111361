// A control that the person is working on, and the value that it holds, however it got there.
import type { ElementMeaning } from '../../../contracts/engine.ts';
import type { Control, ControlValue } from '../../../contracts/interactions.ts';
import type { NodeId } from '../../../contracts/lines.ts';
import type { FieldState, Traits } from '../../../contracts/widgets.ts';
import { textIn } from '../../layout.ts';
import { TOGGLES } from '../../roles.ts';
import { closest } from '../../tree.ts';
import { liesWithin } from '../../widgets/shell.ts';
import { revealerOf } from './arrivals.ts';
import { engine, kit, report, subjectFor } from './host.ts';

const MAX_OFFERED = 5000;
const hasWords = (text: string) => /[\p{L}\p{N}]/u.test(text);

export class WatchedControl {
  readonly element: Element;
  /** The number of the first input on it. */
  readonly since: number;
  readonly control: Control;
  readonly #traits: Traits;
  readonly #shownAtFirst: string[];
  /** The texts that have appeared since, among which are its options. */
  readonly #offered = new Set<string>();
  #hasManyOptions = false;
  #reported: ControlValue;

  constructor(element: Element, since: number) {
    this.element = element;
    this.since = since;
    const subject = subjectFor(element);
    const traits = engine.traits(subject.node);
    const state = engine.read(subject.node, true);
    const kind = kindOf(traits);
    const meaning = traits.standIn ? meaningOfReplaced(subject.meaning, traits.standIn) : subject.meaning;
    // A dropdown's search box may say that it is for a new password, to keep the browser's autofill away.
    const secret =
      kind === 'dropdown' && traits.type !== 'password' && traits.secret === 'password' ? false : traits.secret;
    this.#traits = traits;
    this.#shownAtFirst = state.shown;
    this.#reported = { text: this.#textOf(state), chosen: state.chosen ?? [], multiple: traits.multiple };
    this.control = {
      ...subject,
      meaning: { ...meaning, secret: meaning.secret && secret !== false },
      label: (traits.parts[0]?.segment && meaning.context[0]) || meaning.name,
      kind,
      secret,
      takesTyping: traits.text !== undefined && !traits.readOnly,
      placeholder: traits.placeholder,
      group: kind === 'radio' ? groupOf(element) : undefined,
      old: this.#reported,
    };
  }

  get value(): ControlValue {
    return this.#reported;
  }

  /** Reports what the person has just entered. Plain text takes no walk of the page, which would slow their typing. */
  reportEntry(): void {
    const { text, parts } = this.#traits;
    const isPlain = /input|editor/.test(text ?? '') && parts.length === 0;
    const value = isPlain ? { ...this.#reported, text: engine.value(this.control.node) ?? '' } : this.#read();
    this.#report(value, true);
  }

  reportChange(): void {
    if (!this.element.isConnected) return;
    const value = this.#read();
    if (JSON.stringify(value) !== JSON.stringify(this.#reported)) this.#report(value, false);
  }

  #report(value: ControlValue, isEntered: boolean): void {
    this.#reported = value;
    report({ type: 'value', node: this.control.node, value, isEntered });
  }

  #read(): ControlValue {
    const { node, kind } = this.control;
    const isDrawn = kind === 'dropdown' || (kind === 'field' && this.#traits.text === 'input');
    if (isDrawn) this.#noteOffers();
    const state = engine.read(node, true);
    const text = this.#textOf(state);
    if (!isDrawn) return { text, chosen: state.chosen ?? [], multiple: this.#traits.multiple };

    const chips = engine.chips(node).map((chip) => chip.text);
    const chosen = kind === 'dropdown' ? this.#chosenIn(state, chips) : this.#areNew(chips) ? chips : [];
    const takesMany = this.#hasManyOptions || kind === 'field';
    const multiple = this.#traits.multiple || chosen.length > (takesMany ? 0 : 1);
    return { text, chosen, multiple };
  }

  #areNew(chips: string[]): boolean {
    return chips.some((chip) => !this.#shownAtFirst.includes(chip));
  }

  #textOf({ checked, value, position, drawn }: FieldState): string {
    const { role, parts, text } = this.#traits;
    if (TOGGLES.has(role)) return checked === true ? 'checked' : 'unchecked';
    if (parts[0]?.single) return parts.map(({ node }) => engine.value(node)).join('');
    if (parts[0]?.segment) return momentIn(this.#traits);
    return (text || this.element.matches('input') ? (drawn ?? value) : (position?.toString() ?? value)) ?? '';
  }

  #noteOffers(): void {
    const view = kit.currentView();
    const shell = kit.shellOf(view, this.element);
    for (const { seen, text, box } of view.layout.runs) {
      if (!seen || revealerOf(box.element) < this.since || this.#offered.size >= MAX_OFFERED) continue;
      // A search highlights a part of an option's label.
      const option = view.layout.boxOf.get(closest(box.element, '[role=option], li') as Element);
      this.#offered.add(text).add(option ? textIn(view.layout, option) : text);
      this.#hasManyOptions ||= closest(box.element, '[aria-multiselectable=true]') !== undefined;
      if (shell.contains(box.element) && !liesWithin(box.element, shell)) kit.offeredRows.add(box.element);
    }
  }

  /** A widget shows its choices beside a prompt, a search text and buttons. The choices are those that it has offered. */
  #chosenIn({ shown, value }: FieldState, chips: string[]): string[] {
    const isOffered = (text: string) => this.#offered.has(text) || chips.includes(text);
    const texts = shown.filter((text) => hasWords(text) && !(this.#traits.text && text === value));
    const labels = texts.flatMap((text) => (text.split(', ').every(isOffered) ? text.split(', ') : text));
    const chosen = [...new Set(labels.filter(isOffered))];
    return chosen.length > 0 ? chosen : texts.filter((text) => !this.#shownAtFirst.includes(text)).slice(0, 1);
  }
}

function kindOf({ tag, type, role, opens, hasDatalist }: Traits): Control['kind'] {
  if (type === 'file') return 'file';
  if (tag === 'select') return 'list';
  if (TOGGLES.has(role)) return role.endsWith('radio') ? 'radio' : 'toggle';
  return (opens || role === 'button') && !hasDatalist ? 'dropdown' : 'field';
}

/** A hidden `<select>` is found by its label. Some libraries move that to their widget. */
function meaningOfReplaced(select: ElementMeaning, widget: NodeId): ElementMeaning {
  if (!select.name) return engine.meaning(widget);
  const { count, hiddenCount } = engine.locate([{ by: 'label', query: select.name, whole: true }]);
  return { ...select, listed: true, labelled: true, alone: (count || hiddenCount) === 1 };
}

function groupOf(radio: Element): Control['group'] {
  const group = closest(radio, 'fieldset, [role=radiogroup], [role=group]');
  const legend = group && kit.currentView().listed(group)?.name;
  return { legend: legend || undefined, name: radio.getAttribute('name') ?? '' };
}

/** What the segments of a date or a time hold: a date as 2031-03-14, and anything else as it is written. */
function momentIn({ parts }: Traits): string {
  const texts = parts.map(({ node }) => engine.read(node, true).shown.join(''));
  const date = ['year', 'month', 'day'].map((unit) => parts.findIndex(({ name }) => name.toLowerCase().includes(unit)));
  const isDate = !date.includes(-1);
  const [hour, ...finer] = texts.filter((_, at) => !isDate || !date.includes(at));
  const time = finer.reduce((start, text) => start + (/\d/.test(text) ? ':' : ' ') + text, hour ?? '');
  return [isDate && date.map((at) => texts[at]?.padStart(2, '0')).join('-'), time].filter(Boolean).join(' ');
}
