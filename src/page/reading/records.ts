// Cards and list entries as data: each text is a field, named by its label or else by its markup.
import { type Box, isSeen, type Layout, type Run, textIn } from '../layout.ts';
import { roleOf } from '../roles.ts';
import type { Data } from './tables.ts';
import { addressOf, boxesAround, boxesIn, fieldValue, isButton } from './values.ts';

interface Field {
  /** What the same field has in common from one record to the next. */
  key: string;
  name: string;
  value: string;
  box: Box;
}

const MAX_COLUMNS = 60;
/** Classes that say how a thing looks, or that a tool made up. */
const NO_NAME =
  /\d|[:[/]|^(text|font|bg|flex|grid|col|row|items|justify|border|rounded|is|has|js|d|css|sc|ng|[mp][trblxy]?|[wh])(-|$)|^(block|inline|hidden|truncate|bold|italic|small|muted|left|right|active|value|content|body|inner|wrapper|container|link|item)$|^Mui/;
const BY_TAG: Record<string, string> = { time: 'date', address: 'address' };

/** Later classes tend to hold state, so only the first counts. */
export function kindOf({ element }: Box): string {
  return `${element.localName}.${element.classList[0]?.replace(/^(odd|even)$|\d+$/, '') ?? ''}`;
}

export function dataOfRecords(layout: Layout, records: Box[]): Data {
  const names = new Map<string, string>();
  const values = records.map((record) => {
    const own = new Map<string, Field>();
    for (const field of fieldsOf(layout, record)) {
      const earlier = own.get(field.key);
      // Tags and authors come in any number, so they share a field.
      if (earlier && isOneOfSeveral(field.box, earlier.box)) earlier.value += `, ${field.value}`;
      else {
        while (own.has(field.key)) field.key += '+';
        own.set(field.key, field);
        names.set(field.key, field.name);
      }
    }
    return own;
  });
  const columns = [...names].slice(0, MAX_COLUMNS).map(([key, label]) => ({ key, label }));
  const rows = records.map((record, y) => ({
    values: columns.map(({ key }) => values[y]?.get(key)?.value ?? ''),
    boxes: [record],
  }));
  return {
    columns,
    rows: rows.filter((row) => row.values.some(Boolean)),
    drawn: columns.map(({ key }) => key),
    overLimit: names.size - columns.length,
  };
}

function isOneOfSeveral(box: Box, other: Box): boolean {
  const isListed = box.element.matches('li, dd, a') || classNameOf(box) !== undefined;
  return box.parent === other.parent && box !== other && kindOf(box) === kindOf(other) && isListed;
}

function fieldsOf(layout: Layout, record: Box): Field[] {
  const fields: Field[] = [];
  const texts = textsOf(layout, record);
  let label: string | undefined;
  for (const [at, { box, text }] of texts.entries()) {
    const around = boxesAround(box, record);
    const namesNext = /.[:：]$/.test(text) || around.some(({ element }) => element.matches('dt, .label, .key'));
    if (namesNext && text.length < 40 && texts[at + 1]) {
      label = text.replace(/\s*[:：]$/, '');
      continue;
    }
    const [, inline, rest] = (box.element.matches('b, strong') ? null : labelled(layout, box, text)) ?? [];
    const name = label ?? inline ?? nameOf(around, record);
    fields.push({ key: name ?? around.map(kindOf).join(), name: name ?? 'text', value: rest ?? text, box });
    if (!texts[at + 1]?.box.element.matches('dd + dd')) label = undefined;
  }

  const inside = boxesIn(layout, record).filter(isSeen);
  const add = (name: string, value: string | boolean | undefined, box: Box) => {
    if (value !== undefined) fields.push({ key: name, name, value: String(value), box });
  };
  for (const box of boxesIn(layout, record)) {
    const value = fieldValue(box);
    add(box.element.getAttribute('name') ?? (typeof value === 'boolean' ? 'checked' : 'value'), value, box);
  }
  const links = inside.filter(({ element }) => element.localName === 'a' && addressOf(element));
  const isTitle = ({ element }: Box) => element.closest('h1, h2, h3, h4, h5') ?? element.querySelector('h2, h3, h4');
  const link = links.find(isTitle) ?? links[0];
  const image = inside.find(({ element }) => element.localName === 'img');
  if (link) add('url', addressOf(link.element), link);
  if (image) add('image', addressOf(image.element), image);
  return fields;
}

/** "Price: 5" is a label and a value if the label is set apart, or is a word or two outside a title or a link. */
function labelled({ runs }: Layout, box: Box, text: string): RegExpExecArray | null {
  const match = /^(\p{L}[\p{L} ]{0,24})[:：] (.+)/u.exec(text);
  const isSetApart = runs[box.from]?.text.startsWith(match?.[1] ?? '') && runs[box.from]?.box !== box;
  const isPlain = text.length < 60 && !box.element.closest('a, h1, h2, h3, h4, h5, [class*=title], [class*=name]');
  return isSetApart || isPlain ? match : null;
}

/** A sentence is one text, whatever links and emphasis it has. */
function textsOf(layout: Layout, record: Box): { box: Box; text: string }[] {
  const isData = (run: Run) => run.seen && !boxesAround(run.box, record).some(isButton);
  const runs = layout.runs.slice(record.from, record.to).filter(isData);
  const hasText = new Set(runs.filter(({ text }) => /[\p{L}\p{N}]/u.test(text)).map(({ box }) => box));
  const isInline = (box: Box) => getComputedStyle(box.element).display === 'inline';
  const groups: { box: Box; runs: Set<Run> }[] = [];
  for (const run of runs) {
    let { box } = run;
    for (const at of boxesAround(run.box, record)) {
      if (at.element.matches('time, [itemprop]') || classNameOf(at) || !isInline(at)) break;
      if (hasText.has(at.parent as Box)) box = at.parent as Box;
    }
    const last = groups.at(-1);
    if (last?.box === box && run.gap !== '\n') last.runs.add(run);
    else groups.push({ box, runs: new Set([run]) });
  }
  return groups
    .map(({ box, runs }) => ({ box, text: textIn(layout, box, Number.POSITIVE_INFINITY, (run) => runs.has(run)) }))
    .filter(({ text }) => !/^[|·•,/()–—-]$/.test(text));
}

function nameOf(around: Box[], record: Box): string | undefined {
  for (const box of around) {
    const { element } = box;
    const stated = ['data-label', 'itemprop', 'data-field'].map((name) => element.getAttribute(name)).find(Boolean);
    const prefix = `${record.element.classList[0]?.split(/[-_]/)[0]}-`;
    const name =
      stated ??
      classNameOf(box)?.replace(prefix, '') ??
      (roleOf(element) === 'heading' ? 'title' : BY_TAG[element.localName]);
    if (typeof name === 'string') return name;
    // A class further out names a part of the record, unless this text is all that it holds.
    if (box.parent && box.parent.to - box.parent.from > box.to - box.from && !element.matches('li, a')) break;
  }
  return around.some(({ element }) => roleOf(element) === 'heading') ? 'title' : undefined;
}

function classNameOf({ element }: Box): string | undefined {
  const names = [...element.classList].map((name) => name.replace(/^.*__|^card-|--.*/g, ''));
  return names.find((name) => /^[a-z][\w-]{2,}$/.test(name) && !NO_NAME.test(name));
}
