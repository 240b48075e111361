import type { DatasetShape, Datasets, Pager } from './datasets.ts';
import type { Line, NodeId } from './lines.ts';
import type { PictureLayout } from './pictures.ts';
import type { Rect } from './rects.ts';

/** The most that one reading takes from a page. */
export const MAX_DOCUMENT_CHARS = 4_000_000;

/** Stands on both sides of an iframe's node id, where that frame's Markdown belongs. */
export const FRAME_MARK = '\0';

export interface ElementDetails {
  line: Line;
  tag: string;
  text: string;
  attributes: [string, string][];
  box: Rect;
  visible: boolean;
}

/** What a person did while picking. `toggle` is a click with Ctrl or Cmd. */
export type PickGesture = { did: 'click' | 'toggle'; node: NodeId } | { did: 'enter' | 'escape' };

/** Where a document shows secrets and frames, in its viewport. `moved` is set if they were not there all along. */
export interface SecretBoxes {
  boxes: Rect[];
  moved: boolean;
  frames: { node: NodeId; box: Rect; moved: boolean }[];
}

/** The engine's methods for the reading tools. None of them but `pick`, `veil` and those that scroll changes the page. */
export interface ReadingEngine {
  /** With `mainOnly`, it leaves out what surrounds the content, and `trimmed` says whether there was any. */
  markdown(scope: NodeId | undefined, mainOnly: boolean): { text: string; trimmed: boolean };
  /** With `like`, only those of that shape. */
  datasets(scope?: NodeId, like?: DatasetShape): Datasets;
  /** The pager that an element holds. */
  pagerIn(node: NodeId): Pager | undefined;
  scrollList(scroller: NodeId, axis: 'down' | 'across', position: number): void;
  /** Undoes all that `scrollList` has scrolled. */
  scrollBack(): void;
  markup(scope?: NodeId): string;
  /** Its text is cut at `maxChars`, or at a few lines. */
  details(node: NodeId, maxChars?: number): ElementDetails;
  /** The values of those elements that have the attribute. */
  attribute(nodes: NodeId[], name: string): string[];
  /** Whether a control is disabled, or drawn so, as the last link of a pager is. */
  isSpent(node: NodeId): boolean;

  bringIntoView(node: NodeId): void;
  /** The part of an element that the boxes that scroll it let show. */
  shownPart(node: NodeId): Rect;
  /** The controls that nothing covers. */
  controls(inViewport: boolean, max: number): { line: Line; box: Rect }[];
  /** Carries boxes inside a frame out into this document, cut to what the frame shows. */
  boxesThrough(frame: NodeId, boxes: Rect[]): Rect[];
  /** Draws labels on a PNG of `area`, both in base64. */
  label(png: string, area: Rect, labels: { text: string; box: Rect }[]): Promise<string>;
  /** Lays a PNG of `layout.area` out. With `mayBeJpeg`, it also keeps it under a megabyte. */
  fitPicture(png: string, layout: PictureLayout, mayBeJpeg: boolean): Promise<string>;
  /** Has the page draw what it draws lazily, until `releaseLazyParts`. Returns how many images have not arrived. */
  drawLazyParts(maxHeight: number, forMs: number): Promise<number>;
  releaseLazyParts(): void;
  /** Scrollbars come and go only with a layout. */
  layOutAgain(): void;
  /** Draws secret fields, and the texts that match, as dots until `unveil` or for `forMs`. */
  veil(patterns: string[], forMs: number): void;
  unveil(): void;
  /** Follows the same secrets without touching them, until `endSecretWatch` or for `forMs`. Returns the frames in view. */
  watchSecrets(patterns: string[], forMs: number): NodeId[];
  /** Returns when the screen shows nothing older than this call. */
  awaitDrawing(): Promise<void>;
  /** Returns nothing if the watch had run out. */
  endSecretWatch(): SecretBoxes | undefined;

  /** Takes the pointer and the keys from the page for a few seconds more. Returns what was done since the last call. */
  pick(chosen: NodeId[], prompt?: string): PickGesture[];
  endPick(): void;
}
