// Draws secrets as dots while a picture is taken. Only styles change, since an editor would keep a change to its text.
import { holdsSecret } from '../secret-fields.ts';
import { childrenOf, descendants } from '../tree.ts';
import { isTextField, onContentChange, patternOf, textsMatching } from './secret-places.ts';

const MASK = '-webkit-text-security';

/** What undoes each change. */
const restorers = new Map<Element, () => void>();
let observer: MutationObserver | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** `patterns` are the sources of regular expressions. The veil ends by itself after `forMs`. */
export function veil(patterns: string[], forMs: number): void {
  unveil();
  const pattern = patternOf(patterns);
  const cover = () => {
    for (const element of showingSecrets(pattern)) drawAsDots(element);
  };
  // The page may draw again before the picture is taken, and printing asks it to.
  observer = onContentChange(cover);
  timer = setTimeout(unveil, forMs);
  cover();
}

export function unveil(): void {
  observer?.disconnect();
  clearTimeout(timer);
  for (const restore of restorers.values()) restore();
  restorers.clear();
}

function showingSecrets(pattern: RegExp | undefined): Element[] {
  const elements = [...descendants(document.documentElement)];
  const fields = elements.filter(
    (element) =>
      isTextField(element) &&
      !restorers.has(element) &&
      element.type !== 'password' &&
      (holdsSecret(element) || (pattern && element.value.search(pattern) >= 0)),
  );
  return pattern ? [...fields, ...textsMatching(pattern).map(({ holder }) => holder)] : fields;
}

/** All of the element's own text, and none of its children's, which would inherit it. */
function drawAsDots(element: Element): void {
  setMask(element, 'disc');
  for (const child of Array.from(childrenOf(element)))
    if (child instanceof Element && !restorers.has(child) && !child.matches('input')) setMask(child, 'none');
}

function setMask(element: Element, value: string): void {
  const { style } = element as Partial<ElementCSSInlineStyle>;
  if (!style) return;
  const [old, priority] = [style.getPropertyValue(MASK), style.getPropertyPriority(MASK)];
  const hadStyle = element.hasAttribute('style');
  const restore = () => {
    style.setProperty(MASK, old, priority);
    if (!hadStyle && element.getAttribute('style') === '') element.removeAttribute('style');
  };
  if (!restorers.has(element)) restorers.set(element, restore);
  if (value === 'disc' || old === '') style.setProperty(MASK, value, 'important');
}
