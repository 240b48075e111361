// Any widget that opens a list: searchable, asynchronous, virtualised, multiple or cascading.

import { hasCode } from '../../contracts/errors.ts';
import type { Move } from '../../contracts/moves.ts';
import type { FieldState } from '../../contracts/widgets.ts';
import { tidy } from '../../text/text.ts';
import { isSameSet } from '../../values/same-value.ts';
import { emptyingOf, inOrder, signsOf } from './dropdown-moves.ts';
import { type Adapter, type Field, quoteAll } from './field.ts';
import { OptionList } from './option-list.ts';
import { isToggle } from './toggle.ts';

const normalise = (text: string) =>
  tidy(text)
    .toLowerCase()
    .replace(/\s*[>/›»→]\s*/g, '>')
    .replace(/\s*[×✕▾▼⌄]\s*/g, '');

export const dropdown: Adapter = {
  fits: (traits, verb) => !isToggle(traits) && (verb === 'select' || traits.opens || traits.standIn !== undefined),

  async set(field: Field, values) {
    const { actor, traits } = field;
    const list = new OptionList(field);
    const wanted = values.filter((value) => value !== '').map((value) => ({ value, labels: [value] }));
    const before = await field.read();
    const isTyping = traits.text !== undefined && (traits.expanded || (await field.engine.hasFocus(traits.node)));
    if (
      !isTyping &&
      isSameSet(
        heldBy(before),
        wanted.map(({ value }) => normalise(value)),
      )
    ) {
      field.expect(quoteAll(values), (reading) => ({
        holds: isSameSet(heldBy(reading), heldBy(before)),
        actual: quoteAll(shownBy(reading)),
      }));
      field.moves.add(...(await signsOf(field, list, values)));
      return void actor.notes.add('it was so already');
    }

    const shows = (reading: FieldState, label: string) =>
      [...heldBy(reading), ...shownBy(reading).map(normalise)].includes(normalise(label));
    let ticked: string[] | undefined;
    const isWanted = (label: string) =>
      wanted.some(({ labels }) => labels.some((each) => normalise(each) === normalise(label)));
    field.expect(quoteAll(values), (reading) => {
      const extras = [...list.labels].filter((label) => !isWanted(label) && shows(reading, label));
      const holds = extras.length === 0 && wanted.every(({ labels }) => labels.some((label) => shows(reading, label)));
      // A widget that shows no label, or only "3 selected", is judged by the ticks that its list had when it was closed.
      const showsNone = ![...list.labels].some((label) => shows(reading, label));
      if (!showsNone || !ticked) return { holds, actual: quoteAll(shownBy(reading)) };
      return { holds: ticked.length === wanted.length && ticked.every(isWanted), actual: quoteAll(ticked) };
    });

    let emptying: Move | undefined;
    let staysOpen = false;
    try {
      await list.open(isTyping);
      const chips = await field.engine.chips(list.trigger.node);
      const multiple = () => list.multiple || traits.multiple || chips.length > 1;
      if (wanted.length > 1 && traits.opens && !multiple() && chips.length === 0 && !/multi/.test(traits.markup)) {
        field.refuse('takes one value', 'Give only one.');
      }
      // Every value is found before any is chosen, so that an impossible one changes nothing.
      if (wanted.length > 1) for (const { value } of wanted) if (!shows(before, value)) await list.seek(value);
      for (const entry of wanted) {
        if (!isTyping && shows(await field.read(), entry.value) && (multiple() || chips.length > 0)) continue;
        entry.labels.push(...(await list.choose(entry.value, multiple)));
      }
      field.moves.list = [...list.took.opening, ...list.took.picking];
      if (multiple() || wanted.length !== 1)
        [staysOpen, emptying] = [await list.isOpen(), await emptyingOf(field, list)];
      await removeOthers(field, list, isWanted, multiple() || wanted.length === 0);
      const options = multiple() ? await list.look() : [];
      // A list that is filtered or virtual does not show all its ticks.
      if (options.length > 0 && options.length === list.labels.size)
        ticked = options.filter((option) => option.selected).map(({ lines }) => lines[0] ?? '');
    } catch (error) {
      if (hasCode(error, 'refused') && actor.hasSent) await list.abandon(before);
      throw error;
    }
    await list.close();
    field.moves.list = [...inOrder(list.took, emptying, staysOpen), ...(await signsOf(field, list, values))];
  },
};

function shownBy({ chosen, shown }: FieldState): string[] {
  // A line that only strings together the texts after it says nothing of its own.
  return chosen ?? shown.filter((text) => /[\p{L}\p{N}]/u.test(text) && !isJoinOf(text, shown));
}

function isJoinOf(text: string, all: string[]): boolean {
  const parts = all.filter((other) => other !== text && text.includes(other));
  return (
    parts.length > 0 &&
    !/[\p{L}\p{N}]/u.test(
      parts.toSorted((a, b) => b.length - a.length).reduce((rest, part) => rest.replace(part, ''), text),
    )
  );
}

/** The values that the widget shows, comparable. Several may share a line, with commas between them. */
function heldBy(reading: FieldState): string[] {
  return shownBy(reading)
    .flatMap((text) => (reading.chosen ? text : text.split(', ')))
    .map(normalise);
}

/** Deselects whatever was not asked for, since the values given are the whole selection. */
async function removeOthers(
  field: Field,
  list: OptionList,
  isWanted: (label: string) => boolean,
  multiple: boolean,
): Promise<void> {
  const { engine, actor } = field;
  const tried = new Set<string>();
  for (;;) {
    const chips = await engine.chips(list.trigger.node);
    const chip = chips.find(({ text }) => !isWanted(text));
    const canUntick = multiple && (chips.length === 0 || chip);
    const option = canUntick
      ? (await list.look()).find(
          ({ selected, lines: [label = ''] }) =>
            selected && !isWanted(label) && (!chip || normalise(label) === normalise(chip.text)),
        )
      : undefined;
    const label = option?.lines[0] ?? chip?.text;
    // A single select's value has a clear button too, and may be worded differently from its option, so leave it.
    if (label === undefined || tried.has(label) || (!multiple && chips.length < 2)) return;
    tried.add(label);
    list.labels.add(label);
    if (!option) await list.close();
    await actor.mouse.click(field.part(option?.node ?? chip?.remove ?? 0, label));
    await actor.settle();
  }
}
