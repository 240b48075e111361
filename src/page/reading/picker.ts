// A person points at elements. Meanwhile the page gets no press and no key.
import type { PickGesture } from '../../contracts/reading.ts';
import { divertInput } from '../guard.ts';
import { idOf } from '../nodes.ts';
import { CONTROLS, roleOf } from '../roles.ts';
import { closest, elementAt } from '../tree.ts';

/** The picker ends by itself unless it is renewed, because a driver that has crashed cannot end it. */
const LEASE_MS = 3000;
const LAYER = 'all:initial;position:fixed;inset:0;pointer-events:none';
const OUTLINE = 'position:fixed;box-sizing:border-box;border:2px solid;border-radius:3px;';
const BAR =
  'position:fixed;left:50%;translate:-50%;width:max-content;max-width:90%;padding:10px 18px;border-radius:8px;' +
  'background:#111827;color:#fff;font:14px/1.5 system-ui,sans-serif;text-align:center;white-space:pre-line;' +
  'box-shadow:0 0 0 1px #fff6;';

interface Picker {
  host: HTMLElement;
  layer: HTMLElement;
  ended: AbortController;
  gestures: PickGesture[];
  chosen: Element[];
  prompt?: string | undefined;
  pointer?: PointerEvent | undefined;
  lease?: number;
}

let picker: Picker | undefined;

export function pick(chosen: Element[], prompt?: string): PickGesture[] {
  picker ??= start();
  clearTimeout(picker.lease);
  Object.assign(picker, { chosen, prompt, lease: setTimeout(endPick, LEASE_MS) });
  if (!picker.host.isConnected) document.documentElement.append(picker.host);
  // The top layer is drawn in the order of showing, and a dialog may have opened since.
  picker.layer.hidePopover();
  picker.layer.showPopover();
  draw(picker);
  return picker.gestures.splice(0);
}

export function endPick(): void {
  clearTimeout(picker?.lease);
  picker?.host.remove();
  picker?.ended.abort();
  picker = undefined;
  divertInput(undefined);
}

function start(): Picker {
  const [host, layer] = [div('display:contents!important'), div(LAYER)];
  layer.popover = 'manual';
  host.attachShadow({ mode: 'closed' }).append(layer);
  const started: Picker = { host, layer, ended: new AbortController(), gestures: [], chosen: [] };
  const options = { capture: true, signal: started.ended.signal };
  const follow = (event: PointerEvent) => {
    started.pointer = event.type === 'pointermove' ? event : undefined;
    draw(started);
  };
  addEventListener('pointermove', follow, options);
  addEventListener('pointerout', follow, options);
  for (const type of ['touchstart', 'touchend'])
    addEventListener(type, (event) => event.stopImmediatePropagation(), options);
  divertInput((event) => started.gestures.push(...gesturesOf(event)));
  return started;
}

/** A disabled control gets no `click`, but it does get `pointerup`. */
function gesturesOf(event: Event): PickGesture[] {
  if (event instanceof KeyboardEvent && event.type === 'keydown')
    return event.key === 'Enter' ? [{ did: 'enter' }] : event.key === 'Escape' ? [{ did: 'escape' }] : [];
  if (!(event instanceof PointerEvent) || event.type !== 'pointerup' || event.button !== 0) return [];
  const element = pointedAt(event);
  return element ? [{ did: event.ctrlKey || event.metaKey ? 'toggle' : 'click', node: idOf(element) }] : [];
}

/** Whoever points at a button's icon means the button. */
function pointedAt({ clientX, clientY }: PointerEvent): Element | undefined {
  const hit = elementAt(clientX, clientY);
  return closest(hit, (at) => CONTROLS.has(roleOf(at))) ?? hit;
}

function draw({ layer, chosen, prompt, pointer }: Picker): void {
  const outline = (element: Element, colour: string) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return div(
      `${OUTLINE}left:${x}px;top:${y}px;width:${width}px;height:${height}px;color:${colour};background:${colour}3`,
    );
  };
  const hovered = pointer && pointedAt(pointer);
  const side = pointer && pointer.clientY < 100 ? 'bottom' : 'top';
  layer.replaceChildren(
    ...chosen.map((element) => outline(element, '#0a4')),
    ...(hovered && !chosen.includes(hovered) ? [outline(hovered, '#27f')] : []),
    ...(prompt ? [div(`${BAR}${side}:12px`, prompt)] : []),
  );
}

function div(style: string, text = ''): HTMLElement {
  const element = document.createElementNS('http://www.w3.org/1999/xhtml', 'div');
  element.style.cssText = style;
  element.append(text);
  return element;
}
