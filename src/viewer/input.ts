// A person's pointer and keys over the picture, as input for the page that it shows.
import type { PersonsInput } from '../contracts/view.ts';

const BUTTONS = ['left', 'middle', 'right'] as const;
const LINE_PX = 40;

const modifiersOf = ({ altKey, ctrlKey, metaKey, shiftKey }: MouseEvent | KeyboardEvent): number =>
  [altKey, ctrlKey, metaKey, shiftKey].reduce((bits, isDown, at) => bits | (Number(isDown) << at), 0);

/** `keys` is a hidden field that has the focus, so that pasting and input methods work. */
export function forwardInput(
  picture: HTMLElement,
  keys: HTMLTextAreaElement,
  send: (input: PersonsInput) => boolean,
): void {
  const shareOf = ({ clientX, clientY }: MouseEvent) => {
    const { left, top, width, height } = picture.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / height };
  };
  const mouse = (type: 'mousePressed' | 'mouseReleased' | 'mouseMoved') => (event: MouseEvent) => {
    const { buttons, detail: clickCount } = event;
    const button = type === 'mouseMoved' ? (buttons & 1 ? 'left' : 'none') : (BUTTONS[event.button] ?? 'none');
    if (!send({ kind: 'mouse', type, ...shareOf(event), button, buttons, clickCount, modifiers: modifiersOf(event) }))
      return;
    event.preventDefault();
    if (type !== 'mousePressed') return;
    keys.focus({ preventScroll: true });
    // A drag may end beside the picture.
    addEventListener('mouseup', mouse('mouseReleased'), { once: true });
  };
  picture.addEventListener('mousedown', mouse('mousePressed'));
  picture.addEventListener('mousemove', mouse('mouseMoved'));
  picture.addEventListener('contextmenu', (event) => event.preventDefault());
  const wheel = (event: WheelEvent) => {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PX;
    if (send({ kind: 'wheel', ...shareOf(event), deltaX: event.deltaX * unit, deltaY: event.deltaY * unit }))
      event.preventDefault();
  };
  picture.addEventListener('wheel', wheel, { passive: false });

  const key = (type: 'keyDown' | 'keyUp') => (event: KeyboardEvent) => {
    const { key, code, keyCode } = event;
    const isChord = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
    // What is pasted or composed arrives in the field.
    if (event.isComposing || /^(Dead|Process|Unidentified)$/.test(key) || (isChord && key === 'v')) return;
    const typed = key === 'Enter' ? '\r' : [...key].length === 1 && !isChord ? key : '';
    // AltGr and Option make a character, and are no part of a chord.
    const modifiers = typed && key !== 'Enter' ? modifiersOf(event) & 8 : modifiersOf(event);
    if (send({ kind: 'key', type, key, code, keyCode, text: type === 'keyDown' ? typed : '', modifiers }))
      event.preventDefault();
  };
  keys.addEventListener('keydown', key('keyDown'));
  keys.addEventListener('keyup', key('keyUp'));
  const flush = () => {
    if (keys.value) send({ kind: 'text', text: keys.value });
    keys.value = '';
  };
  keys.addEventListener('input', (event) => (event as InputEvent).isComposing || flush());
  keys.addEventListener('compositionend', flush);
}
