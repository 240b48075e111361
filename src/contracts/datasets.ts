// A table or a list of records, as the page shows it at one moment.
import type { Line, NodeId } from './lines.ts';

/** What a dataset is known again by, on the next page. */
export interface DatasetShape {
  /** `table`, or the markup that its records share. */
  kind: string;
  /** Without these, any columns will do. */
  names?: string[];
}

export interface DatasetSummary extends Required<DatasetShape> {
  node: NodeId;
  line: Line;
  /** How likely it is to be what the page is about. */
  score: number;
  count: number;
}

export interface DatasetColumn {
  /** The same for one column in every reading. Its label may not be, and may be another's too. */
  key: string;
  label: string;
  /** Its place among all columns, where a grid states that. */
  index?: number;
}

/** In CSS pixels, from the top of the content of the area that scrolls the rows. */
export interface Span {
  top: number;
  bottom: number;
}

export interface DatasetEntry extends Span {
  values: string[];
  /** What the markup tells the record by, such as the address of its link. */
  id?: string | undefined;
}

/** An area that scrolls, along one of its axes. */
export interface ScrollAxis {
  node: NodeId;
  position: number;
  max: number;
  viewport: number;
}

export interface Total {
  count: number;
  /** The number of the first row that shows, where the page gives a range such as "21–40 of 95". */
  from?: number;
}

export interface PagerControl {
  node: NodeId;
  line: Line;
  /** It is disabled, or drawn so. */
  spent: boolean;
}

export interface Pager {
  /** "Next", or "Load more". */
  next?: PagerControl | undefined;
  /** The controls that are named by a page's number. */
  pages: (PagerControl & { number: number })[];
  current?: number | undefined;
}

export interface Dataset extends DatasetSummary {
  columns: DatasetColumn[];
  /** Only as many of `count` as a document may hold. */
  rows: DatasetEntry[];
  /** The space that the list takes, which in a virtual one is that of all its rows. */
  room: Span;
  /** It keeps room for many more rows than it draws. */
  isVirtual: boolean;
  down: ScrollAxis;
  /** Only for a grid that draws other columns as it is scrolled. */
  across?: ScrollAxis | undefined;
  /** For one that has more columns than were read: how many if it says so, and the keys of those that are drawn. */
  width?: { total?: number; drawn: string[] } | undefined;
  /** `unknown` is for a list that says only that it has more. */
  total?: Total | 'unknown' | undefined;
  pager?: Pager | undefined;
}

export interface Datasets {
  best?: Dataset;
  others: DatasetSummary[];
}

/** Numbers the names that repeat: `Total`, `Total 2`. */
export function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let free = name;
    for (let count = 2; taken.has(free); count++) free = `${name} ${count}`;
    taken.add(free);
    return free;
  });
}
