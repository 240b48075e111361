import { SurefootError } from '../../contracts/errors.ts';
import { nearest } from '../../text/nearest.ts';
import { quote } from '../../text/text.ts';

export interface Key {
  key: string;
  code: string;
  keyCode: number;
  /** What it types. */
  text?: string;
  shifted?: boolean;
}

export interface Chord {
  modifiers: (Modifier | typeof EITHER)[];
  key: Key;
}

export const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 } as const;
type Modifier = keyof typeof MODIFIER_BITS;

/** Meta on a Mac, and Control elsewhere. `keysOn` decides, once there is a page. */
export const EITHER = 'ControlOrMeta';

const NAMED: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  [EITHER]: 0,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};

const SPELLINGS = new Map(
  Object.entries({
    ...Object.fromEntries(Object.keys(NAMED).map((name) => [name.toLowerCase(), name])),
    ctrl: 'Control',
    ctrlormeta: EITHER,
    cmd: 'Meta',
    command: 'Meta',
    option: 'Alt',
    esc: 'Escape',
    return: 'Enter',
    del: 'Delete',
    space: ' ',
    up: 'ArrowUp',
    down: 'ArrowDown',
    left: 'ArrowLeft',
    right: 'ArrowRight',
  }),
);

/** The US layout's keys that are not letters: plain and shifted character, code, key code. */
const MARKS: [string, string, number][] = [
  ...[...')!@#$%^&*('].map((shifted, digit): [string, string, number] => [
    digit + shifted,
    `Digit${digit}`,
    48 + digit,
  ]),
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];

export function namedKey(name: string): Key {
  const code = name in MODIFIER_BITS ? `${name}Left` : name;
  return { key: name, code, keyCode: NAMED[name] ?? 0, text: name === 'Enter' ? '\r' : undefined };
}

export const modifiersOf = (keys: Key[]): number =>
  keys.reduce((bits, { key }) => bits | (MODIFIER_BITS[key as Modifier] ?? 0), 0);

/** The fields that every event of a key has. */
export function eventOf({ key, code, keyCode }: Key, modifiers: number) {
  return { key, code, windowsVirtualKeyCode: keyCode, modifiers };
}

/** The key that types a character. One that no US key types still gets key events, as on another layout. */
export function keyFor(character: string): Key {
  if (character === '\n') return namedKey('Enter');
  const typed = { key: character, text: character };
  const upper = character.toUpperCase();
  if (/^[a-z]$/i.test(character))
    return { ...typed, code: `Key${upper}`, keyCode: upper.charCodeAt(0), shifted: character === upper };
  const [characters = '', code = '', keyCode = 0] = MARKS.find(([both]) => both.includes(character)) ?? [];
  return { ...typed, code, keyCode, shifted: characters[1] === character };
}

/** Reads `Enter`, `a` or `Control+Shift+K`. */
export function parseChord(source: string): Chord {
  const names = source.split(/\+(?=.)/s).map((part) => SPELLINGS.get(part.toLowerCase()) ?? part);
  const last = names.pop() as string;
  const unknown =
    names.find((name) => name !== EITHER && !Object.hasOwn(MODIFIER_BITS, name)) ??
    (Object.hasOwn(NAMED, last) || last.length === 1 ? undefined : last);
  if (unknown !== undefined) {
    const [guess] = nearest(unknown, Object.keys(NAMED), String);
    throw new SurefootError('usage', `${quote(unknown, 40)} is not a key${guess ? `; did you mean ${guess}?` : ''}`, {
      next: 'Use a character or a name such as Enter, Tab, Escape or ArrowDown, after modifiers as in ControlOrMeta+A. For text, use `type`.',
    });
  }
  const modifiers = names as Chord['modifiers'];
  if (last.length > 1) return { modifiers, key: namedKey(last) };
  const character = modifiers.includes('Shift')
    ? (MARKS.find(([both]) => both[0] === last)?.[0][1] ?? last.toUpperCase())
    : modifiers.length > 0
      ? last.toLowerCase()
      : last;
  return { modifiers, key: keyFor(character) };
}
