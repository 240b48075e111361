// The page as the caller last knew it, and what has happened to it since.
import type { Diff, Engine, Visuals, Watch } from '../contracts/engine.ts';
import type { Change } from '../contracts/lines.ts';
import type { Rect } from '../contracts/rects.ts';
import { shorten } from '../text/text.ts';
import { scrolledSince } from './aim.ts';
import { diffViews } from './diff.ts';
import { expireInputIn, heardInputSince, installGuard, liftGuard } from './guard.ts';
import { loneLine } from './handles.ts';
import { appearedTexts, followAction, leaveAction, withoutDigits } from './mutations.ts';
import { elementOf } from './nodes.ts';
import { forgetWork, watchWork } from './pending.ts';
import { occurrences, patternOf } from './search.ts';
import { selectedText } from './selection.ts';
import { focusedElement } from './tree.ts';
import { currentView, type View } from './view.ts';
import { changedBoxes, changedShapes, type Samples, sampleBoxes } from './visuals/boxes.ts';
import { type CanvasSample, paintedCanvases, sampleCanvases, unreadableIn, wasPainted } from './visuals/canvases.ts';
import { copiedText, followClipboard } from './visuals/clipboard.ts';

const MAX_FLEETING = 3;

let known: View | undefined;
let atBegin: View | undefined;
let begunAt = Number.POSITIVE_INFINITY;
let looks: { boxes: Samples; canvases: CanvasSample[]; selected: string } | undefined;
let tookInputElsewhere = false;
const refused = new Set<HTMLInputElement>();

function noteRefusal({ target }: Event): void {
  if (target instanceof Element && 'validationMessage' in target) refused.add(target as HTMLInputElement);
}

/** Pages also call `checkValidity` as the user types. Only a refusal that moves the focus shows its message. */
export function refusedFields(): HTMLInputElement[] {
  const fields = [...refused].filter((field) => field.validationMessage);
  return fields.some((field) => field.matches(':focus')) ? fields : [];
}

export function baselineView(): View | undefined {
  return known;
}

/** The page as the running action found it. Unlike the baseline, `diff` does not advance it. */
export function viewAtBegin(): View | undefined {
  return atBegin;
}

export function begin({ expiresInMs, thorough, visuals }: Watch): Rect | undefined {
  known = atBegin = currentView();
  begunAt = performance.now();
  refused.clear();
  addEventListener('invalid', noteRefusal, { capture: true });
  installGuard();
  expireInputIn(expiresInMs);
  followAction();
  watchWork(thorough);
  followClipboard();
  tookInputElsewhere = takesInputElsewhere();
  const subject = visuals?.subject ? elementOf(visuals.subject) : undefined;
  looks = visuals && {
    boxes: sampleBoxes(known, subject),
    canvases: sampleCanvases(known, subject),
    selected: selectedText(),
  };
  return looks && unreadableIn(looks.canvases);
}

export const visuals: Engine['visuals'] = async ({ withGraphics, isGesture }): Promise<Visuals> => {
  const [before, now] = [atBegin, currentView()];
  if (!looks || !before) return { changes: [] };
  const { boxes, canvases, selected } = looks;
  const onSubject = canvases.filter(({ isSubject }) => isSubject);
  return {
    changes: [
      ...(await paintedCanvases(now, withGraphics ? canvases : onSubject)),
      ...(withGraphics ? [...changedShapes(before, now, boxes), ...changedBoxes(now, boxes, isGesture)] : []),
    ],
    selected: selectedText() === selected ? undefined : selectedText().trim() || undefined,
    copied: copiedText([before, now]),
  };
};

/** Whether the running action was on a canvas, or has changed a canvas and no text. */
export function hasWorkedOnCanvas(): boolean {
  const canvases = looks?.canvases ?? [];
  const textOf = (view: View | undefined) => view?.layout.runs.map((run) => run.text).join();
  if (canvases.some(({ isSubject }) => isSubject)) return true;
  return canvases.length > 0 && textOf(atBegin) === textOf(currentView()) && canvases.some(wasPainted);
}

/** A plugin, or the open list of a native picker, takes input of which the document hears nothing. */
function takesInputElsewhere(): boolean {
  return (
    document.contentType === 'application/pdf' ||
    document.querySelector('embed, object') !== null ||
    focusedElement()?.matches(':is(select:open, input:open)') === true
  );
}

export function end(): void {
  atBegin = looks = undefined;
  begunAt = Number.POSITIVE_INFINITY;
  refused.clear();
  liftGuard();
  leaveAction();
  forgetWork();
}

/** Advances the baseline to now, because the caller has been shown the whole page. */
export function catchUp(): void {
  known = currentView();
}

export function diff(max: number): Diff | undefined {
  const [before, now] = [known, currentView()];
  known = now;
  if (!before) return undefined;
  const { changes, total } = diffViews(before, now, max);
  const fleeting = fleetingChanges(before, now);
  const invalid = refusedFields()
    .slice(0, 5)
    .map((field) => ({ line: loneLine(now, now.itemFor(field)), message: field.validationMessage }));
  return {
    changes: [...changes, ...fleeting],
    total: total + fleeting.length,
    invalid,
    scrolled: scrolledSince(begunAt),
    heardInput: heardInputSince(begunAt) || tookInputElsewhere || takesInputElsewhere(),
  };
}

/** What came and went between two views, less progress messages and the steps of a counter. */
function fleetingChanges(before: View, now: View): Change[] {
  const texts = appearedTexts().filter((text) => /[\p{L}\p{N}]/u.test(text) && !/(…|\.\.\.)$/.test(text));
  const isIn = (view: View, text: string) =>
    occurrences(view, patternOf(text, 'i')).length > 0 ||
    view.items.some(({ name }) => name.length < 200 && withoutDigits(name) === withoutDigits(text));
  const gone = texts.filter((text) => !isIn(now, text) && !isIn(before, text));
  return gone
    .filter((text) => !gone.some((other) => other !== text && other.includes(text)))
    .slice(-MAX_FLEETING)
    .map((text) => ({ kind: 'fleeting', line: { depth: 0, role: 'text', name: shorten(text, 120), states: [] } }));
}
