// The three traps of sending input over CDP. Each is a sequence of steps that lacks one in the middle.
import { type CodeBlock, type CodeStep, canMeet, type Position } from './steps.ts';

export interface Caught extends Position {
  trap: 'wheel' | 'caret' | 'pacing' | 'deadline';
  message: string;
}

const like = (patterns: Partial<Record<CodeStep['kind'], RegExp>>) => (step: CodeStep) =>
  patterns[step.kind]?.test(step.text) ?? false;

const WAITING =
  /^(sleep|delay|pause|poll|settle|until|a?wait|setTimeout|requestAnimationFrame|eventually)|(Delay|Sleep)$/;
const waits = like({ call: WAITING, string: /requestAnimationFrame|scrollend/ });

const turnsWheel = like({ call: /^(mouse|dispatch|send)?wheel/i, string: /^mouseWheel$/, property: /^MOUSE_WHEEL$/ });
const SCROLL_STATE = /\b(get)?(scroll(X|Y|Top|Left|Position|Offset)|page[XY]Offset|LayoutMetrics)\b(?!\s*[+-]?=[^=])/i;
const readsScroll = like({ call: SCROLL_STATE, property: SCROLL_STATE, string: SCROLL_STATE });

const focuses = like({
  call: /^(focus|click)(On\w*|At|Element)?$/,
  string: /^(DOM\.focus|mousePressed)$|\.(focus|click)\(/,
});
const inserts = like({ call: /^(insertText|sendCharacter)$/, string: /^Input\.insertText$/ });
const pressesKeys = like({ call: /^(type|typeText|pressSequentially)$/, string: /^char$/ });
const placesCaret = like({
  call: /caret|cursor|^(select(All\w*|Text|NodeContents)?|setSelectionRange|collapse\w*|clear|fill)$/i,
  property: /^selection(Start|End)$/,
  string:
    /^(\w+\+)*(End|Home)$|^(Control|Ctrl|Meta|ControlOrMeta)\+a$|^(selectAll|moveTo(End|Beginning)\w+)$|setSelectionRange|selection(Start|End)|\.(select|collapse\w*)\(/i,
});

const readsBack = like({
  call: /^(\w+Value|value(Of)?|textContent|innerText|readBack|verify\w*)$/,
  property: /^(value|textContent|innerText)$/,
  string: /\.(value|textContent|innerText)\b/,
});
const A_CHARACTER = /^(c|ch|chr|char|character|letter|cp|codePoint|grapheme)$/;
const CHARACTERS = /\b(chars|characters\w*|toCharArray|codePoints)\b|\.split\((''|"")\)/;
const A_TEXT =
  /^(\[\.\.\.|Array\.from\(|\w+ ?(<|until) ?)?(\w+\.)*\w*(text|string|str|value|password|query)(\]|\)|\.length|\.indices)?$/i;

const isOverCharacters = (scope: CodeBlock) =>
  scope.kind === 'loop' && (A_CHARACTER.test(scope.item) || CHARACTERS.test(scope.over) || A_TEXT.test(scope.over));

/** Each step that is a `hazard` after a `cause`, with no `cure` between them. */
function* uncured(steps: CodeStep[], ...[cause, cure, hazard]: [Test, Test, Test]): Generator<[CodeStep, CodeStep]> {
  let open: CodeStep[] = [];
  for (const step of steps) {
    const from = open.findLast((each) => canMeet(each, step));
    if (from && (cure(step) || hazard(step))) {
      if (!cure(step)) yield [from, step];
      open = open.filter((each) => !canMeet(each, step));
    } else if (cause(step) && !cure(step)) open = [...open.slice(-MAX_OPEN), step];
  }
}

type Test = (step: CodeStep) => boolean;
const MAX_OPEN = 20;

function wheelTraps(steps: CodeStep[]): Caught[] {
  const isPolled = (wheel: CodeStep, read: CodeStep) =>
    read.scopes.some(
      (scope) =>
        !wheel.scopes.includes(scope) && (scope.kind === 'loop' || (scope.kind === 'call' && WAITING.test(scope.name))),
    );
  return [...uncured(steps, turnsWheel, waits, readsScroll)]
    .filter(([wheel, read]) => !isPolled(wheel, read))
    .map(([wheel, { line, column }]) => ({
      trap: 'wheel',
      line,
      column,
      message: `the wheel event of line ${wheel.line} is answered before the page has scrolled. Wait until the position changes.`,
    }));
}

function caretTraps(steps: CodeStep[]): Caught[] {
  return [...uncured(steps, focuses, placesCaret, (step) => inserts(step) || pressesKeys(step))].map(
    ([focus, { line, column }]) => ({
      trap: 'caret',
      line,
      column,
      message: `after the focus or click of line ${focus.line}, the caret may be anywhere in the old text. Select all, or press End, before typing.`,
    }),
  );
}

function pacingTraps(steps: CodeStep[]): Caught[] {
  const lastReadBack = steps.findLastIndex(readsBack);
  const paced = new Set(steps.filter(waits).flatMap(({ scopes }) => scopes));
  return steps
    .filter((step, at) => {
      const loop = inserts(step) && step.scopes.findLast(isOverCharacters);
      return loop && !paced.has(loop) && lastReadBack < at;
    })
    .map(({ line, column }) => ({
      trap: 'pacing',
      line,
      column,
      message:
        'a page that redraws its field can lose characters that are inserted one by one. Insert the text at once, or pace it, and read the value back.',
    }));
}

export const inputTraps = (steps: CodeStep[]) => [...wheelTraps(steps), ...caretTraps(steps), ...pacingTraps(steps)];
