// What a press is about, in the words that a person would check before approving it.
import { withoutTicking } from '../lexicon/ticking.ts';
import { identityOf, runsAround, steadyRecordOf } from './identity.ts';
import { type Box, linesIn, type Run, textIn } from './layout.ts';
import { DIALOG } from './roles.ts';
import type { Item } from './structure.ts';
import { closest } from './tree.ts';
import type { View } from './view.ts';

const TABLE_ROW = 'tr, [role=row]';
const SELECTED = `:is(${TABLE_ROW})[aria-selected=true], :is(${TABLE_ROW}) :is([type=checkbox]:checked, [aria-checked=true])`;
const QUESTION_MARK = /[?？؟]/;
const MAX_LEVELS_TO_QUESTION = 4;
const MAX_CHARS = 200;
const MAX_VALUES = 2;
const MAX_VALUE_CHARS = 40;

export interface Subject {
  texts: string[];
  /** The same, less what time alone changes. */
  steady: string[];
  /** It is the record that the item itself is in. */
  isRow: boolean;
}

/**
 * The first that exists of: the item's row, its dialog, a question before it, its card, the selected rows, its heading.
 */
export function subjectOf(view: View, item: Item, question: string | undefined): Subject {
  const identity = identityOf(view, item);
  const record = identity.record.filter((text) => text !== item.name);
  // A bar of buttons may look like a row, and is no record.
  const isButton = (name: string) => view.namesakes({ role: 'button', name }).length > 0;
  if (!record.every(isButton))
    return { texts: record, steady: steadyRecordOf(view, item, identity) ?? identity.record, isRow: true };
  const told = dialogText(view, item) || question || titlesAround(view, item, record);
  const rows = told ? [] : selectedRows(view);
  const texts = rows.length > 0 ? rows : [told || headingAbove(view, item)].filter(Boolean);
  const values = rows.length > 0 || question ? [] : valuesInEditor(view, item);
  return { texts: [...texts, ...values], steady: withoutTicking(texts), isRow: false };
}

/** An editor's title may say no more than "Edit". The record is then known by the first values in its form. */
function valuesInEditor({ items }: View, { element }: Item): string[] {
  if (element.closest('form')) return [];
  const editor = closest(element, (at) => at.querySelector('form') !== null);
  if (!editor || editor.matches('body, html, main')) return [];
  const filled = items.filter((item) => item.role === 'textbox' && item.value && editor.contains(item.element));
  return filled.slice(0, MAX_VALUES).map(({ value = '' }) => value.slice(0, MAX_VALUE_CHARS));
}

/** The last question before an item and near it, as on a page that asks "Are you sure?". */
export function questionBefore({ layout }: View, { box: own }: Item): string | undefined {
  const isBefore = (run: Run) => run.seen && run.index < own.from;
  for (let box = own.parent, level = 0; box && level < MAX_LEVELS_TO_QUESTION; box = box.parent, level++) {
    const question = linesIn(layout, box, undefined, isBefore).findLast((line) => QUESTION_MARK.test(line));
    if (question) return question.slice(0, MAX_CHARS);
  }
  return undefined;
}

function dialogText({ layout }: View, { element }: Item): string {
  const box = layout.boxOf.get(closest(element, DIALOG) as Element);
  const isProse = ({ seen, box }: Run) => seen && !box.editable && !box.element.closest('button, [role=button]');
  return box ? textIn(layout, box, MAX_CHARS, isProse) : '';
}

/** A row's menu or a card's footer is a record of its own, inside the one that has the title. */
function titlesAround(view: View, item: Item, record: string[]): string {
  const texts = runsAround(view, item).map(({ text }) => text);
  return texts.filter((text) => text !== item.name && !record.includes(text)).join(' ');
}

function selectedRows({ layout }: View): string[] {
  const rows = new Set([...document.querySelectorAll(SELECTED)].map((mark) => mark.closest(TABLE_ROW) as Element));
  const boxes = [...rows]
    .filter((row) => !row.closest('thead'))
    .flatMap((row): Box | [] => layout.boxOf.get(row) ?? []);
  return boxes.map((box) => textIn(layout, box, MAX_CHARS)).filter(Boolean);
}

function headingAbove({ items }: View, { box }: Item): string {
  return items.findLast((item) => item.role === 'heading' && item.box.index < box.index)?.name ?? '';
}
