// Where a page shows a write's values: in a record, in a message, or only in menus, labels and headers ("furniture").

import type { Display, DisplayQuery, PageMessage, Presence, Slot } from '../contracts/display.ts';
import { saysOnly } from '../lexicon/match.ts';
import { shorten, tidy } from '../text/text.ts';
import { NO_LETTER, SPACED, startOf } from '../text/words.ts';
import { type Box, contains, textIn } from './layout.ts';
import { around, isRow, type MessageBox, messagesIn } from './messages.ts';
import { appearedTexts } from './mutations.ts';
import { idOf } from './nodes.ts';
import { isSpent, saysMore } from './reading/pagers.ts';
import { TOGGLES } from './roles.ts';
import { boxAround, occurrences } from './search.ts';
import type { Item } from './structure.ts';
import type { View } from './view.ts';

const SPACED_LETTER = `[${SPACED.replace('0-9', '')}]`;
const IS_SPACED_LETTER = new RegExp(SPACED_LETTER, 'i');
const SLOT_DEPTH = 5;
const MAX_MESSAGES = 20;
const MAX_SAMPLE = 30;
const MAX_TEXTS = 20_000;
const FURNITURE = 'nav, label, legend, button, option, thead, [role=navigation], [role=menu], [role=columnheader]';
const FIELD_ROLE = /^(textbox|searchbox|combobox|listbox|spinbutton|slider)$/;
const ONWARD = /^(more|[›»>→])[ ›»>→]*$/i;
const PAGE_COUNT = /\bpage \d+ of (?!1\b)\d+|\b1\s?(-|–|to)\s?(\d+) of (?!\2\b)\d+/i;

function patternFor(value: string): RegExp {
  const { source, isCut } = startOf(value, `${NO_LETTER}{0,6}`);
  // A word may stand right after a number, such as the time of a message, but not inside another word.
  const kindOf = (edge = '') => (/\d/.test(edge) ? '\\d' : IS_SPACED_LETTER.test(edge) ? SPACED_LETTER : '[]');
  return new RegExp(`(?<!${kindOf(source[0])})${source}(?!${kindOf(isCut ? '' : source.at(-1))})`, 'gi');
}

const isEntry = (box: Box) => isRow(box) || box.tag === 'li' || box.tag === 'article';

/**
 * A box's path of tags and classes. It omits a row's class and any name with digits, which vary between rows and loads.
 */
function slotOf(box: Box): Slot {
  const steps = [];
  for (let at: Box | undefined = box; at && steps.length < SLOT_DEPTH; at = at.parent) {
    const name = isEntry(at) ? '' : (at.element.classList[0] ?? at.element.getAttribute('id') ?? '');
    if (at.tag !== 'tbody') steps.push(/\d/.test(name) || at.tag === 'body' ? at.tag : `${at.tag}.${name}`);
  }
  return steps.join('<');
}

function presenceOf(view: View, value: string, messages: MessageBox[]): Presence {
  const presence: Presence = {
    content: 0,
    furniture: 0,
    messages: 0,
    complaints: 0,
    slots: [],
    inRow: false,
    cameAndWent: false,
  };
  const isWhole = (text: string) => tidy(text).toLowerCase() === tidy(value).toLowerCase();
  for (const occurrence of occurrences(view, patternFor(value))) {
    const box = boxAround(occurrence);
    const message = messages.find((each) => contains(each.box, box));
    if (message) {
      presence.messages++;
      if (message.tone === 'complaint') presence.complaints++;
    } else if (around(box, ({ element }) => element.matches(FURNITURE))) presence.furniture++;
    else {
      presence.content++;
      const row = around(box, isEntry);
      presence.inRow ||= row !== undefined;
      const { first } = occurrence;
      // In a chat, the text follows its author on the same line.
      const startsLine = first.gap === '\n' || first.index === 0 || box.element.closest('[role=log]') !== null;
      const standsAlone = startsLine && [first.text, textIn(view.layout, box)].some(isWhole);
      const place = row ?? around(box, ({ tag }) => /^h\d$/.test(tag)) ?? (standsAlone ? box : undefined);
      if (place && presence.slots.length < 3) presence.slots.push(slotOf(place));
    }
  }
  presence.cameAndWent = presence.content + presence.messages === 0 && appearedTexts().some(isWhole);
  return presence;
}

function heldBy({ role, states, value, secretValue }: Item): string {
  if (!TOGGLES.has(role)) return value ?? secretValue ?? '';
  return states.includes('checked') ? 'checked' : 'unchecked';
}

/** The record that a message is about, as in `The product "Oak shelf" was added`. */
function namedBy({ items }: View, { text }: MessageBox): string | undefined {
  const [, name] = /["“„«'‘]([^"“”«»'‘’]{3,100})["“”»'’]/.exec(text) ?? [];
  return name && items.some((item) => item.role === 'row' && item.name.includes(name)) ? name : undefined;
}

function pagerOf({ items }: View): Pick<Display, 'paged' | 'nextPage'> {
  const controls = items.filter(({ role, element }) => /^(link|button|clickable)$/.test(role) && !isSpent(element));
  const onward = controls.filter(
    ({ name, element }) =>
      element.matches('[rel~=next]') || ONWARD.test(name) || saysOnly(name, 'nextPage') || saysMore(name),
  );
  // Beside a single arrow, a double one leads to the last page.
  const next = onward.findLast(({ name }) => !/^(»|>>)$/.test(name)) ?? onward.at(-1);
  const turns = ({ name, element }: Item) =>
    saysOnly(name, 'otherPage') ||
    (/^\d+$/.test(name) &&
      (/[?&/](page|p|offset)[=/]\d/.test(element.getAttribute('href') ?? '') ||
        element.closest('[class*=pag i], [aria-label*=pag i]') !== null) &&
      name !== '1');
  return {
    paged:
      next !== undefined || controls.some(turns) || items.some(({ name }) => name.length < 80 && PAGE_COUNT.test(name)),
    nextPage: next && idOf(next.element),
  };
}

function columnsOf({ layout }: View): string[] {
  // A header beside a cell is a field's label.
  const headers = layout.boxes.filter(
    ({ tag, element }) =>
      (tag === 'th' && !element.parentElement?.querySelector(':scope > td')) ||
      element.getAttribute('role') === 'columnheader',
  );
  const hasRows = ({ element }: Box) =>
    element.closest('table, [role=table], [role=grid]')?.querySelector('td + td, th + td, [role$=cell]') != null;
  return headers.slice(0, 60).flatMap((box) => (hasRows(box) ? textIn(layout, box, 80) : []));
}

export function textsOf({ layout }: View): string[] {
  const texts = layout.runs.flatMap(({ seen, text, box }) => (seen && !box.editable ? shorten(tidy(text), 300) : []));
  // Toasts and dialogs come last.
  return [...new Set(texts)].filter(Boolean).slice(-MAX_TEXTS);
}

export function displayOf(view: View, { values, typed, fields, slots }: DisplayQuery): Display {
  const { items, layout } = view;
  const messages = messagesIn(view, typed.map(patternFor));
  const controls = items.filter(({ role }) => FIELD_ROLE.test(role) || TOGGLES.has(role));
  const texts = controls.filter(({ role }) => role === 'textbox');
  const tags = new Set(slots.map((slot) => /^[^.<]*/.exec(slot)?.[0]));
  const isPeer = (box: Box) =>
    tags.has(box.tag) &&
    slots.includes(slotOf(box)) &&
    textIn(layout, box, 20) !== '' &&
    !box.element.querySelector('th + th');
  const prose = layout.runs.filter(
    ({ seen, text, box }) =>
      seen && text.length > 2 && !box.editable && !messages.some((each) => contains(each.box, box)),
  );
  const stride = Math.ceil(prose.length / MAX_SAMPLE);
  const told = (said: MessageBox): PageMessage => ({
    text: said.text,
    tone: said.tone,
    loose: said.loose,
    names: namedBy(view, said),
  });
  return {
    values: values.map((value) => presenceOf(view, value, messages)),
    fields: fields.map((field) => controls.filter(({ name }) => name === field).map(heldBy)),
    hasPeers: slots.length > 0 && layout.boxes.some(isPeer),
    messages: messages.slice(0, MAX_MESSAGES).map(told),
    columns: columnsOf(view),
    sample: prose.filter((_, at) => at % stride === 0).map(({ text }) => shorten(text, 60)),
    ...pagerOf(view),
    hasFields: controls.length > 0,
    hasInvalidField: controls.some(({ element }) => element.ariaInvalid === 'true'),
    asksForPassword: texts.filter(({ states }) => states.includes('type=password')).length === 1 && texts.length <= 3,
  };
}
