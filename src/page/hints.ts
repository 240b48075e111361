// Names for controls that the page has not named: the text beside them, or else what their markup calls them.
import { firstIndexWhere } from './collections.ts';
import { type Box, contains, isSeen, type Layout, linesIn, type Run, textIn } from './layout.ts';
import { MAX_NAME_CHARS, type Name, named } from './names.ts';
import { FIELDS, roleOf, TOGGLES } from './roles.ts';

/** A hint for a control with no name: the text beside it, or else what its markup calls it. */
export function guessName(layout: Layout, box: Box, role: string, isControl: (box: Box) => boolean): Name {
  const beside =
    FIELDS.has(role) || TOGGLES.has(role) ? textBeside(layout, box, TOGGLES.has(role), isControl) : undefined;
  // A label beside a control is its name, although the markup does not join the two.
  if (beside?.sources[0]?.tag === 'label') return beside;
  return { ...(beside ?? named(markupHint(box.element)) ?? { text: '', sources: [] }), guessed: true };
}

/**
 * The caption of a field that has only a placeholder, which is often an example. The text before it may as well be a
 * greeting, so it must look like a label, or be alone with the field in a wrapper.
 */
export function captionOf(layout: Layout, box: Box, isControl: (box: Box) => boolean): Name | undefined {
  const beside = textBeside(layout, box, false, isControl);
  const source = beside?.sources[0] ?? beside?.run?.box;
  if (!beside || !source || !/\p{L}/u.test(beside.text) || beside.text.length > MAX_CAPTION_CHARS) return undefined;
  const wrapper = beside.run ? source : (source.parent as Box);
  const isAlone =
    !wrapper.element.matches('body, form, header, nav, td') &&
    linesIn(layout, wrapper).join() === beside.text &&
    layout.boxes.slice(wrapper.index, wrapper.end).filter(isControl).length === 1;
  return isAlone || /[:：*]$/.test(beside.text) || source.element.matches('label, [class*=label i]')
    ? beside
    : undefined;
}

const MAX_CAPTION_CHARS = 40;
const MAX_LEVELS_TO_LABEL = 6;
const MAX_HINT_CHARS = 80;

function textBeside(layout: Layout, box: Box, followsIt: boolean, isControl: (box: Box) => boolean): Name | undefined {
  let nearest: Name | undefined;
  for (let inner = box, level = 0; inner.parent && level < MAX_LEVELS_TO_LABEL; level++, inner = inner.parent) {
    const outer = inner.parent;
    const [before, after] = [layout.runs[inner.from - 1], layout.runs[inner.to]];
    const sides = !followsIt
      ? [before]
      : inner === box && namesPrecede(layout, box)
        ? [before, after]
        : [after, before];
    for (const run of sides) {
      if (!run?.seen || run.index < outer.from || run.index >= outer.to) continue;
      const source = run.box === outer ? undefined : childOf(outer, run.box);
      if (boxesBetween(layout, box, run, source).some(isControl) || labelsAnother(layout, source)) continue;
      const text = source ? textIn(layout, source, MAX_NAME_CHARS) : run.text;
      const isHeading = run.box.element.closest('h1, h2, h3, h4, h5, h6') !== null;
      const name = named(text, source && !isHeading ? [source] : []);
      if (name && !source && !isHeading) name.run = run;
      if (run.box.element.closest('label')) return name;
      // A sentence before a field is an instruction, and a number there is something else's value.
      const isReadout = run === before && !/\p{L}/u.test(text);
      if (
        text.length <= MAX_HINT_CHARS &&
        !isReadout &&
        ((followsIt && (run === after || level === 0)) || !/\w \w.*\.$|(\S+ ){8}/.test(text))
      )
        nearest ??= name;
    }
    // A custom dropdown shows its value beside its input, so a real label further out is worth looking for.
    if ((nearest && followsIt) || outer.end - outer.index > 40) break;
  }
  return nearest;
}

/** Whether labels come before their controls, as in "Yes ○ No ○". The sign is that the line ends in a control. */
function namesPrecede({ boxes, runs }: Layout, control: Box): boolean {
  const isOnLine = (run: Run | undefined) => {
    if (!run?.seen || !control.parent || !contains(control.parent, run.box) || run.box.element.closest('a, button'))
      return false;
    const range = document.createRange();
    range.selectNodeContents(run.node);
    const [text, own] = [range.getBoundingClientRect(), control.element.getBoundingClientRect()];
    return text.top < own.bottom - 2 && text.bottom > own.top + 2;
  };
  if (!isOnLine(runs[control.from - 1])) return false;
  const { top } = control.element.getBoundingClientRect();
  const later = boxes.slice(control.index, Math.min(control.parent?.end ?? 0, control.index + 40));
  const last = later.findLast(
    ({ element }) =>
      roleOf(element) === roleOf(control.element) && Math.abs(element.getBoundingClientRect().top - top) < 4,
  );
  return !isOnLine(runs[(last ?? control).to]);
}

function childOf(outer: Box, box: Box): Box {
  let child = box;
  while (child.parent && child.parent !== outer) child = child.parent;
  return child;
}

/** The boxes from a control to a text, and all of the block that holds the text. */
function boxesBetween({ boxes }: Layout, control: Box, run: Run, source: Box | undefined): Box[] {
  const firstAfterText = firstIndexWhere(boxes, (box) => box.from > run.index);
  const [from, to] =
    run.index < control.from
      ? [source?.index ?? firstAfterText, control.index]
      : [control.end, source?.end ?? firstAfterText];
  return boxes.slice(from, Math.min(to, from + 200)).filter((box) => !contains(box, control));
}

/** A label whose own control is hidden goes to the widget that stands in for it. */
function labelsAnother(layout: Layout, source: Box | undefined): boolean {
  const control = source?.element instanceof HTMLLabelElement ? source.element.control : null;
  return control !== null && isSeen(layout.boxOf.get(control));
}

const FILLER =
  /^(btn|button|icon|icons|fa[srb]?|mdi|bi|js|ui|css|wrapper|container|active|selected|hover(ed)?|focus(ed)?|lucide|svg|img)$/;

function markupHint(element: Element): string {
  const image = element instanceof HTMLImageElement ? element : element.querySelector('img');
  const icon = element.querySelector('[data-icon], [data-testid], [class]');
  const clues = [
    element.getAttribute('name'),
    element.getAttribute('id'),
    element.getAttribute('data-testid'),
    image?.getAttribute('src')?.match(/([\w-]+)\.\w{3,4}(?:\?|$)/)?.[1],
    icon?.getAttribute('data-icon') ?? icon?.getAttribute('data-testid'),
    element.getAttribute('class'),
    icon?.getAttribute('class'),
    element.getAttribute('href')?.match(/([\w-]+)\/?$/)?.[1],
  ];
  const drawing =
    element instanceof SVGGeometryElement
      ? `${element.getAttribute('fill')?.match(/^(?!none)[a-z]+$/) ?? ''} ${element.localName}`
      : '';
  return wordsIn([...clues, drawing]);
}

/** For a wrapper, whose images and icons are other things'. */
export function ownHint(element: Element): string {
  return wordsIn(['id', 'data-testid', 'class'].map((name) => element.getAttribute(name)));
}

function wordsIn(clues: (string | null | undefined)[]): string {
  for (const clue of clues) {
    // Generated ids and classes mix digits with letters, and differ from one load to the next.
    const words = (clue ?? '')
      .split(/\s+/)
      .filter((token) => !/[:«]|\d[a-z]|^css-/i.test(token))
      .flatMap((token) => token.replace(/([a-z])([A-Z])/g, '$1 $2').split(/[\s_]+|(?<=[\p{L}\d])-+|-+(?!\d)/u))
      .map((word) => word.toLowerCase())
      .filter((word) => word && !FILLER.test(word));
    if (words.some((word) => word.length > 1)) return [...new Set(words)].slice(0, 4).join(' ');
  }
  return '';
}
