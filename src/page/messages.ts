// The site's own messages: toasts, flashes, and complaints beside fields. Few sites give them a role.
import type { PageMessage } from '../contracts/display.ts';
import { toneOfWords } from '../lexicon/tone.ts';
import { type Box, type Layout, type Run, textIn } from './layout.ts';
import { referenced } from './tree.ts';
import type { View } from './view.ts';

const MAX_RUNS = 16;
const MAX_CHARS = 400;
const MAX_LOOSE_RUNS = 1500;
/** Live regions, except logs and lists: what those announce are records, not messages. */
const ANNOUNCES =
  'output, [role=status], [role=alert], :is([aria-live=polite], [aria-live=assertive]):not([role=log], ul, ol, table, tbody)';
const MARKS_MESSAGE =
  /toast|snackbar|flash|alert|notice|notification|messagelist|(^|[ _-])(messages?|msg|feedback|callout)($|[ _-])/i;
const MARKS_COMPLAINT = /error|danger|invalid|negative|critical|failure|destructive/i;
const MARKS_SUCCESS = /success|positive/i;
const CONTROL = /^(a|button|label|option|summary|h[1-3])$/;
const FIELD = /^(input|select|textarea)$/;

export interface MessageBox extends PageMessage {
  box: Box;
}

/** Utility classes such as `hover:bg-danger` describe a state that the element may not be in. */
function marksOf({ element }: Box): string {
  const marks = ['class', 'id', 'data-testid', 'data-type'].map((name) => element.getAttribute(name) ?? '');
  return marks.join(' ').replace(/\S*:\S*/g, '');
}

/** A row of data, which may have a form for its buttons. One that holds a text field or another table only lays out a form or a page. */
export function isRow({ tag, element }: Box): boolean {
  const isMarked = tag === 'tr' || element.getAttribute('role') === 'row';
  return isMarked && !element.querySelector('table, textarea, input:is(:not([type]), [type=text], [type=email])');
}

export function around(box: Box | undefined, test: (box: Box) => boolean): Box | undefined {
  let at = box;
  while (at && !test(at)) at = at.parent;
  return at;
}

/** `typed` are the caller's own values, whose words say nothing of a message's tone. */
export function messagesIn({ layout }: View, typed: RegExp[]): MessageBox[] {
  const withoutTyped = (text: string) => typed.reduce((rest, pattern) => rest.replace(pattern, ''), text);
  const explaining = new Set(
    layout.boxes
      .filter(({ tag, element }) => FIELD.test(tag) && element.ariaInvalid === 'true')
      .flatMap(({ element }) => referenced(element, 'aria-errormessage')),
  );
  const said: MessageBox[] = [];
  let skipTo = 0;
  for (const box of layout.boxes) {
    if (box.index < skipTo || box.to === box.from || box.to - box.from > MAX_RUNS) continue;
    const announces = box.element.matches(ANNOUNCES) || explaining.has(box.element);
    const marks = marksOf(box);
    if (!announces && ![MARKS_MESSAGE, MARKS_COMPLAINT, MARKS_SUCCESS].some((mark) => mark.test(marks))) continue;
    const inside = layout.boxes.slice(box.index, box.end);
    const text = textIn(layout, box, MAX_CHARS + 1);
    if (!text || text.length > MAX_CHARS || inside.some(({ tag }) => FIELD.test(tag))) continue;
    const prose = layout.runs.slice(box.from, box.to).filter((run) => run.seen && !isInControl(run, box));
    if (!announces && (prose.length === 0 || around(box, isRow) || !isPhrase(text))) continue;

    skipTo = box.end;
    const tone = explaining.has(box.element) ? 'complaint' : toneOf(inside, prose, withoutTyped(text));
    said.push({ box, text, tone });
  }
  return [...said, ...looseComplaints(layout, said, withoutTyped)];
}

/** A message has at least two words. A single word is usually a badge. */
const isPhrase = (text: string) =>
  /[a-z\u00c0-\u1fff]\S*\s+\S*[a-z\u00c0-\u1fff]|[\u2e80-\ud7af]{3}/i.test(text) || /^required\W*$/i.test(text);

const isInControl = (run: Run, { index }: Box) =>
  around(run.box, (box) => box.index < index || CONTROL.test(box.tag))?.tag.match(CONTROL) != null;

function isRed(colour: string): boolean {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.startsWith('rgb')
    ? (colour.match(/[\d.]+/g) ?? []).map(Number)
    : [];
  return alpha > 0 && red > 110 && green < red * 0.45 && blue < red * 0.5 && green - blue < 45;
}

const isInRed = ({ box: { element } }: Run) => element.isConnected && isRed(getComputedStyle(element).color);

function toneOf(inside: Box[], prose: Run[], words: string): PageMessage['tone'] {
  const marks = inside
    .filter(({ tag }) => !CONTROL.test(tag))
    .map(marksOf)
    .join(' ');
  const byWords = toneOfWords(words);
  if (MARKS_SUCCESS.test(marks)) return 'success';
  // Some sites confirm a deletion in red.
  if (MARKS_COMPLAINT.test(marks) || (prose.length > 0 && prose.every(isInRed)))
    return byWords === 'success' ? 'neutral' : 'complaint';
  return byWords;
}

/** Error text that has no message markup. In a row or an article, such words are a record's data. */
function looseComplaints(layout: Layout, said: MessageBox[], withoutTyped: (text: string) => string): MessageBox[] {
  const boxes = new Set(
    layout.runs.slice(0, MAX_LOOSE_RUNS).flatMap((run) => (run.seen && !run.box.editable ? run.box : [])),
  );
  return [...boxes].flatMap((box): MessageBox[] => {
    if (box.to - box.from > 4 || CONTROL.test(box.tag)) return [];
    const text = textIn(layout, box, MAX_CHARS);
    if (text.length > MAX_CHARS / 2 || !isPhrase(text)) return [];
    const isInForm = () => around(box, ({ tag }) => tag === 'form') !== undefined;
    const tone = toneOfWords(withoutTyped(text));
    const complains =
      tone === 'complaint' || (tone === 'neutral' && isInForm() && isInRed(layout.runs[box.from] as Run));
    const isTaken = (at: Box) => isRow(at) || at.tag === 'article' || said.some((each) => each.box === at);
    return complains && !around(box, isTaken) ? [{ box, text, tone: 'complaint', loose: true }] : [];
  });
}
