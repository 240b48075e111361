// What differs on a Mac. There the system, not Chrome, turns a chord into an editing command, and the protocol's key events
// pass the system by. So the command has to be named with the event.
import type { Page } from '../tab/page.ts';
import { type Chord, EITHER, type Key, namedKey } from './keys.ts';

/** With Shift, each extends the selection. */
const MOVES = {
  'Meta+ArrowLeft': 'moveToLeftEndOfLine',
  'Meta+ArrowRight': 'moveToRightEndOfLine',
  'Meta+ArrowUp': 'moveToBeginningOfDocument',
  'Meta+ArrowDown': 'moveToEndOfDocument',
  'Alt+ArrowLeft': 'moveWordLeft',
  'Alt+ArrowRight': 'moveWordRight',
  'Control+a': 'moveToBeginningOfParagraph',
  'Control+e': 'moveToEndOfParagraph',
  'Control+b': 'moveBackward',
  'Control+f': 'moveForward',
  'Control+p': 'moveUp',
  'Control+n': 'moveDown',
};

/** Those of the Edit menu, which mean the same with Control on other systems. */
const MENU = new Map(
  Object.entries({
    'Meta+a': 'selectAll',
    'Meta+c': 'copy',
    'Meta+x': 'cut',
    'Meta+v': 'paste',
    'Meta+Shift+v': 'pasteAndMatchStyle',
    'Meta+z': 'undo',
    'Meta+Shift+z': 'redo',
  }),
);

const TEXT = new Map([
  ...Object.entries(MOVES),
  ...Object.entries(MOVES).map(([name, move]) => [name.replace('+', '+Shift+'), `${move}AndModifySelection`] as const),
  ...Object.entries({
    'Meta+Backspace': 'deleteToBeginningOfLine',
    'Alt+Backspace': 'deleteWordBackward',
    'Alt+Delete': 'deleteWordForward',
    'Control+h': 'deleteBackward',
    'Control+d': 'deleteForward',
    'Control+k': 'deleteToEndOfParagraph',
  }),
]);

/** It is the browser's system that counts, which may be another than ours, and as the page sees it. */
const isMac = async (page: Page) => (await (await page.top()).engine.about()).mac;

/** Puts Meta or Control in the place of `ControlOrMeta`. */
export async function keysOn(page: Page, keys: Key[]): Promise<Key[]> {
  if (!keys.some(({ key }) => key === EITHER)) return keys;
  const meant = namedKey((await isMac(page)) ? 'Meta' : 'Control');
  return keys.map((each) => (each.key === EITHER ? meant : each));
}

export async function editingCommandOf(page: Page, { modifiers, key }: Chord): Promise<string | undefined> {
  const held = modifiers.map((name) => (name === EITHER ? 'Meta' : name)).sort();
  const name = [...held, key.key.length === 1 ? key.key.toLowerCase() : key.key].join('+');
  // The page is not asked about these, since a Mac that emulates a phone needs them too.
  return MENU.get(name) ?? (TEXT.has(name) && (await isMac(page)) ? TEXT.get(name) : undefined);
}
