// What the live view's page and its server say to each other.
import type { Deadline } from './deadline.ts';
import type { Verdict } from './verdicts.ts';

export interface ViewState {
  url: string;
  /** Who has the browser: the agent, this viewer, or another one. */
  control: 'agent' | 'you' | 'other';
  dialog?: { type: string; message: string } | undefined;
  /** The latest comes first. */
  verdicts: { verdict: Verdict; summary: string; time: number }[];
}

export type ToViewer = { kind: 'state'; state: ViewState } | { kind: 'frame'; jpeg: string };

/** A position is a share of the picture's width and height. `modifiers` and `buttons` are the protocol's bit fields. */
export type PersonsInput =
  | {
      kind: 'mouse';
      type: 'mousePressed' | 'mouseReleased' | 'mouseMoved';
      x: number;
      y: number;
      button: 'none' | 'left' | 'middle' | 'right';
      buttons: number;
      clickCount: number;
      modifiers: number;
    }
  | { kind: 'wheel'; x: number; y: number; deltaX: number; deltaY: number }
  | {
      kind: 'key';
      type: 'keyDown' | 'keyUp';
      key: string;
      code: string;
      keyCode: number;
      text: string;
      modifiers: number;
    }
  | { kind: 'text'; text: string }
  | { kind: 'dialog'; accept: boolean; text: string };

export type FromViewer = PersonsInput | { kind: 'take-over' } | { kind: 'hand-back' };

export interface ViewPort {
  /** With its token. */
  readonly address: string;
  /** Says whether a person has handed the browser back in time. */
  nextHandBack(deadline: Deadline): Promise<boolean>;
}
