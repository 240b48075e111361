// Turns a layout into Markdown. Each box collects its text, which is formatted when the box closes.
import { FRAME_MARK } from '../../contracts/reading.ts';
import { tidy } from '../../text/text.ts';
import { type Box, contains, isRun, isSeen, type Layout, type Run, textIn } from '../layout.ts';
import { idOf } from '../nodes.ts';
import { roleOf } from '../roles.ts';
import { childrenOf } from '../tree.ts';
import { gridOf, headersOf, isTable } from './grid.ts';
import { addressOf, boxesAround, fieldValue, isButton } from './values.ts';

/** The separators between two texts, narrowest first. The wider one wins. */
const GAPS = ['', ' ', '\n', '\n\n'];
const [NONE, SPACE, LINE, BLOCK] = [0, 1, 2, 3];

interface Piece {
  text: string;
  before: number;
  after: number;
}

interface Open extends Piece {
  box: Box;
  /** It is inside code, where nothing is markup. */
  literal: boolean;
  /** For a list, the number of its next entry. */
  number?: number;
}

const CODE = /^(code|kbd|samp|tt)$/;
const MARKS: Record<string, string> = { b: '**', strong: '**', i: '*', em: '*', s: '~~', del: '~~' };

export function markdownOf(layout: Layout, scope: Box, leftOut: Set<Box>): string {
  const whole: Open = { box: scope, text: '', before: NONE, after: NONE, literal: false };
  const stack = [whole];
  const cells = new Map<Box, string>();
  const top = () => stack.at(-1) as Open;
  const closeUpTo = (box: Box | undefined) => {
    while (stack.length > 1 && top().box !== box) {
      const open = stack.pop() as Open;
      if (/cell|header/.test(roleOf(open.box.element))) cells.set(open.box, open.text);
      append(top(), format(layout, open, top(), cells));
    }
  };

  let skipped: Box | undefined;
  let breaks = 0;
  /** A run whose line an image or a field has begun. */
  let begun: Run | undefined;
  const gapBefore = (run: Run) => {
    if (run.gap !== '\n') return GAPS.indexOf(run.gap);
    return breaks === 1 ? LINE : breaks === 0 && run === begun ? NONE : BLOCK;
  };
  for (const entry of layout.order) {
    const box = isRun(entry) ? entry.box : entry;
    if (!contains(scope, box) || (skipped && contains(skipped, box))) continue;
    closeUpTo(isRun(entry) ? box : box.parent);
    if (isRun(entry)) {
      append(top(), { text: entry.seen ? textOf(entry, top().literal) : '', before: gapBefore(entry), after: NONE });
      breaks = 0;
      continue;
    }
    const { element } = box;
    const tag = element.localName;
    const piece = leftOut.has(box) ? block('') : tag === 'pre' ? block(codeBlock(layout, box)) : figure(box);
    if (tag === 'br') breaks++;
    if (!piece) {
      const number = element instanceof HTMLOListElement ? element.start : undefined;
      stack.push({ box, text: '', before: NONE, after: NONE, literal: top().literal || CODE.test(tag), number });
      continue;
    }
    const next = layout.runs[box.to];
    if (piece.before === SPACE && next && beginsLineOf(box, next)) {
      piece.before = Math.max(SPACE, gapBefore(next));
      [begun, breaks] = [next, 0];
    }
    append(top(), piece);
    skipped = box;
  }
  closeUpTo(undefined);
  return whole.text;
}

/** Whether an image or a field starts the line of the next text. The walk records a line break only on text. */
function beginsLineOf(figure: Box, next: Run): boolean {
  const isBlock = ({ element }: Box) => !/^(inline|contents)/.test(getComputedStyle(element).display);
  const around = figure.parent && boxesAround(figure.parent).find(isBlock);
  return around !== undefined && around.from === next.index && contains(around, next.box);
}

const block = (text: string, gap = BLOCK): Piece => ({ text, before: gap, after: gap });

function append(to: Piece, { text, before, after }: Piece): void {
  const gap = Math.max(to.after, before);
  if (!to.text) to.before = Math.max(to.before, gap);
  to.text += to.text && text ? GAPS[gap] + text : text;
  to.after = text ? after : Math.max(gap, after);
}

/** Text that would read as markup is escaped. */
function textOf({ node, box, text, gap }: Run, literal: boolean): string {
  const keepsLines = /\S\s*\n\s*\S/.test(node.data) && getComputedStyle(box.element).whiteSpace.startsWith('pre');
  const lines = (keepsLines ? node.data.trim().split('\n').map(tidy).join('\n') : text).replaceAll(FRAME_MARK, '');
  if (literal) return lines;
  const inline = lines.replace(/`|\*(?=\S)|(?<=\S)\*|\](?=\()|<(?=[a-z/])/gi, '\\$&');
  return gap === '\n' ? inline.replace(/^(#+ |> |[-+*] |~~~)/gm, '\\$1') : inline;
}

function format(layout: Layout, open: Open, outer: Open, cells: Map<Box, string>): Piece {
  const { box, text } = open;
  const { element } = box;
  const [tag, role] = [element.localName, roleOf(element)];
  if (!text || outer.literal) return open;

  const oneLine = () => text.replace(/\s*\n\s*/g, ' ');
  if (role === 'heading') {
    const level = Number(element.ariaLevel ?? tag[1]) || 2;
    return block(`${'#'.repeat(Math.max(1, Math.min(level, 6)))} ${oneLine()}`);
  }
  if (role === 'listitem') {
    if (element instanceof HTMLLIElement && element.value) outer.number = element.value;
    const marker = outer.number === undefined ? '- ' : `${outer.number++}. `;
    return block(marker + text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`), LINE);
  }
  if (role === 'list') return block(text, outer.box.element.localName === 'li' ? LINE : BLOCK);
  if (tag === 'blockquote') return block(text.replace(/^(?=(.?))/gm, (_, more) => (more ? '> ' : '>')));
  if (isTable(box)) return block(table(layout, box, cells) ?? text);
  if (tag === 'p' || tag === 'figure') return block(text);
  if (CODE.test(tag)) {
    const fence = fenceFor(text, 1);
    return { ...open, text: fence.length > 1 ? `${fence} ${oneLine()} ${fence}` : fence + oneLine() + fence };
  }
  const address = tag === 'a' && addressOf(element);
  // A link around several blocks, as a card is, goes on the first.
  if (address)
    return { ...open, text: text.replace(/^(#+ |- )?([^\n\0]+)/, (_, mark = '', line) => mark + link(line, address)) };
  const mark = Object.hasOwn(MARKS, tag) && !text.includes('\n') ? MARKS[tag] : '';
  return { ...open, text: mark + text + mark };
}

function link(text: string, address: string): string {
  return `[${text}](${address.replaceAll('(', '%28').replaceAll(')', '%29')})`;
}

/** What has no text of its own: an image, a frame, a rule, a field. */
function figure(box: Box): Piece | undefined {
  const { element, parent } = box;
  if (box.to > box.from) return undefined;
  const role = isSeen(box) ? roleOf(element) : '';
  if (role === 'iframe') return block(FRAME_MARK + idOf(element) + FRAME_MARK);
  if (element.localName === 'hr') return block('---');
  if (role === 'img') {
    const alt = tidy(element.getAttribute('alt') ?? element.ariaLabel ?? '').replace(/[[\]\0]/g, '');
    const standsAlone = parent?.from === parent?.to && parent?.element.matches('div');
    return alt ? block(`!${link(alt, addressOf(element) ?? '')}`, standsAlone ? BLOCK : SPACE) : undefined;
  }
  const value = fieldValue(box);
  if (typeof value === 'boolean') return block(value ? '[x]' : '[ ]', SPACE);
  return value ? block(value.replaceAll(FRAME_MARK, ''), SPACE) : undefined;
}

function fenceFor(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length + 1), least));
}

/** The walk keeps no white space, so a <pre> is read again. */
function codeBlock({ boxOf, runs }: Layout, pre: Box): string {
  const seen = new Set<Node>(runs.slice(pre.from, pre.to).flatMap((run) => (run.seen ? run.node : [])));
  if (seen.size === 0) return '';
  let code = '';
  const waiting: (Node | 'end of line')[] = [pre.element];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const box = node instanceof Element && boxOf.get(node);
    if (node === 'end of line') code += code.endsWith('\n') ? '' : '\n';
    else if (node instanceof Text) code += seen.has(node) || !node.data.trim() ? node.data : '';
    else if (box && box.element.localName === 'br') code += '\n';
    else if (box && !isButton(box)) {
      if (!/^(inline|contents|table-cell)/.test(getComputedStyle(box.element).display)) waiting.push('end of line');
      for (const child of Array.from(childrenOf(box.element)).reverse()) waiting.push(child);
    }
  }
  const { element } = pre;
  const classes = [element.querySelector('code'), element].map((at) => at?.getAttribute('class')).join(' ');
  const fence = fenceFor(code, 3);
  const language = /\blang(?:uage)?-([\w+#]+)/.exec(classes)?.[1] ?? '';
  return `${fence}${language}\n${code.replaceAll(FRAME_MARK, '').trimEnd()}\n${fence}`;
}

function table(layout: Layout, box: Box, cells: Map<Box, string>): string | undefined {
  const grid = gridOf(layout, box);
  // A cell is one line, which a table or a frame does not fit in.
  if (!grid || box.element.querySelector('table, iframe')) return undefined;
  const textOfCell = (cell?: Box) =>
    (cell &&
      cells
        .get(cell)
        ?.replace(/\s*\n\s*/g, ' ')
        .replaceAll('|', '\\|')) ??
    '';
  const headers = headersOf(grid, textOfCell);
  const rows = grid.body.map((row) => headers.map((_, x) => (row[x] === row[x - 1] ? '' : textOfCell(row[x]))));
  const caption = layout.boxOf.get((box.element as HTMLTableElement).caption as Element);
  const titles = grid.head.filter((row) => grid.head.length > 1 && grid.width > 1 && new Set(row).size === 1);
  const lines = [headers, headers.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`);
  const above = [caption ? textIn(layout, caption) : '', ...titles.map(([cell]) => textOfCell(cell))];
  return [...above.filter(Boolean), lines.join('\n')].join('\n\n');
}
