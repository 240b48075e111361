// How two pictures differ. Boxes are in pixels of the later one, which lies on the earlier one at their top left corners.
import type { Line, NodeId } from './lines.ts';
import type { Rect } from './rects.ts';

export interface ComparisonTerms {
  /** By how much, of 255, a colour's channel may differ. */
  tolerance: number;
  /** For a JPEG: the mean step of its table for brightness, to which its noise is proportional. */
  jpegStep: number | undefined;
  ignored: Rect[];
  /** The field in which a caret may blink. */
  focused: Rect | undefined;
  /** Pixels of the picture for each of the page. */
  scale: number;
}

export interface Region extends Rect {
  pixels: number;
}

/** A part of the picture that shows what was `by` pixels higher up. */
export interface Shift extends Rect {
  by: number;
}

interface Difference {
  /** How many differ, in all regions. */
  pixels: number;
  /** The largest ones, from the top down. */
  regions: Region[];
  regionCount: number;
  shift?: Shift | undefined;
  /** The later picture, faded, with what differs in colour. It is a PNG in base64. */
  overlay: string;
}

export interface CompareAddOn {
  /** Both are in base64. Gives nothing if they are the same. */
  differenceOf(before: string, after: string, terms: ComparisonTerms): Promise<Difference | 'undecodable' | undefined>;
  /** The few elements that best account for a change in a box of the viewport. */
  elementsIn(box: Rect): { node: NodeId; line: Line }[];
}
