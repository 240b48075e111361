// What a video is made of. The driver takes the shots, and a studio outside the page draws and encodes them.
import type { Point, Rect } from './rects.ts';

/** A tab's viewport at one moment. Its size and its covers are in CSS pixels. */
export interface Shot {
  /** In base64. */
  jpeg: string;
  width: number;
  height: number;
  /** Where it shows secrets. */
  covers: Rect[];
}

export interface PointerStep {
  did: 'move' | 'press' | 'release';
  /** A finger is lifted where it was. */
  point?: Point | undefined;
}

export interface Caption {
  badge?: { word: string; tone: 'good' | 'bad' | 'doubt' | 'plain' };
  text: string;
  details: string[];
}

/** Each changes one part of the picture, which then stays for `ms`. */
export type Cue =
  | { kind: 'shot'; shot: Shot; address: string; ms: number }
  | { kind: 'caption'; caption: Caption; ms: number }
  | ({ kind: 'pointer' } & PointerStep);

export const STUDIO_GLOBAL = 'surefootStudio';

/** What has been encoded since the last answer: pieces of the file in base64, and the film's length so far. */
export interface Encoded {
  pieces: { position: number; data: string }[];
  ms: number;
}

/** The script in the studio's page. */
export interface StudioScript {
  /** The film keeps the size that suits this viewport. */
  begin(viewport: Pick<Rect, 'width' | 'height'>): Promise<Encoded>;
  play(cue: Cue): Promise<Encoded>;
  end(): Promise<Encoded>;
}

export interface StudioPort {
  /** The file that grows as the film does. */
  readonly draft: string;
  readonly length: { ms: number; bytes: number };
  /** One call at a time. */
  run<M extends keyof StudioScript>(method: M, ...args: Parameters<StudioScript[M]>): Promise<void>;
  /** Leaves the draft. */
  close(): Promise<void>;
}
