import type { Page } from '../tab/page.ts';
import type { Gate } from './gate.ts';
import { type Chord, eventOf, keyFor, MODIFIER_BITS, modifiersOf, namedKey, parseChord } from './keys.ts';
import { editingCommandOf, keysOn } from './mac-keys.ts';

export class Keyboard {
  /** Whether it has pressed anything. */
  hasPressed = false;
  readonly #page: Page;
  readonly #gate: Gate;

  constructor(page: Page, gate: Gate) {
    this.#page = page;
    this.#gate = gate;
  }

  async press(given: Chord | string, commands?: string[]): Promise<void> {
    const chord = typeof given === 'string' ? parseChord(given) : given;
    const [key = chord.key, ...held] = await keysOn(this.#page, [chord.key, ...chord.modifiers.map(namedKey)]);
    const command = commands ? undefined : await editingCommandOf(this.#page, chord);
    await this.#gate.open();
    const bits = modifiersOf(held) | (key.shifted ? MODIFIER_BITS.Shift : 0);
    const text = bits & ~MODIFIER_BITS.Shift ? undefined : key.text;
    const event = (each: Chord['key']) => eventOf(each, bits);
    this.hasPressed = true;
    // Sent together, so that no key is left down if the page stops answering half way.
    await Promise.all([
      ...held.map((modifier) => this.#page.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...event(modifier) })),
      this.#page.send('Input.dispatchKeyEvent', {
        type: text ? 'keyDown' : 'rawKeyDown',
        ...event(key),
        text,
        commands: commands ?? (command ? [command] : undefined),
      }),
      ...[key, ...held.toReversed()].map((up) =>
        this.#page.send('Input.dispatchKeyEvent', { type: 'keyUp', ...event(up) }),
      ),
    ]);
  }

  /** Key by key. What no single key can type, such as an emoji, is inserted. */
  async type(text: string): Promise<void> {
    for (const character of charactersOf(text)) {
      if (character.length > 1 || character === '\t') await this.insert(character);
      else await this.press({ modifiers: [], key: keyFor(character) });
    }
  }

  /** All at once, as an input method does: no key events. */
  async insert(text: string): Promise<void> {
    await this.#gate.open();
    await this.#page.send('Input.insertText', { text });
  }

  /** Code editors draw only part of their text, and know of the rest only through their own key binding. */
  selectAll(): Promise<void> {
    return this.press('ControlOrMeta+a');
  }
}

export function charactersOf(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text.replace(/\r\n?/g, '\n')), ({ segment }) => segment);
}
