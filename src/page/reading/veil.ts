// Draws secrets as dots while a picture is taken. Only styles change, since an editor would keep a change to its text.
import { holdsSecret } from '../secret-fields.ts';
import { childrenOf, descendants, shadowOf } from '../tree.ts';

const MASK = '-webkit-text-security';

/** What undoes each change. */
const restorers = new Map<Element, () => void>();
let observer: MutationObserver | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** `patterns` are the sources of regular expressions. The veil ends by itself after `forMs`. */
export function veil(patterns: string[], forMs: number): void {
  unveil();
  const pattern = patterns.length > 0 ? new RegExp(patterns.join('|'), 'gi') : undefined;
  const cover = () => {
    for (const element of showingSecrets(pattern)) drawAsDots(element);
  };
  // The page may draw again before the picture is taken, and printing asks it to.
  observer = new MutationObserver(cover);
  const roots = [document, ...[...descendants(document.documentElement)].flatMap((each) => shadowOf(each) ?? [])];
  for (const root of roots) observer.observe(root, { subtree: true, childList: true, characterData: true });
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
      (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) &&
      !restorers.has(element) &&
      element.type !== 'password' &&
      (holdsSecret(element) || (pattern && element.value.search(pattern) >= 0)),
  );
  return pattern ? [...fields, ...holdersOfText(pattern)] : fields;
}

/** A secret may be spread over elements, as a card's groups of digits are, and may or may not touch the text beside it. */
function holdersOfText(pattern: RegExp): Element[] {
  const pieces: { holder: Element; text: string }[] = [];
  const waiting: [Node, Element][] = [[document.documentElement, document.documentElement]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, holder] = next;
    if (node instanceof Text) pieces.push({ holder, text: node.data });
    if (!(node instanceof Element) || node.matches('script, style')) continue;
    for (const child of Array.from(childrenOf(node)).reverse()) waiting.push([child, node]);
  }
  return ['', ' '].flatMap((gap) => {
    const matches = [
      ...pieces
        .map(({ text }) => text)
        .join(gap)
        .matchAll(pattern),
    ];
    let end = 0;
    return pieces.flatMap(({ holder, text }) => {
      const start = end;
      end += text.length + gap.length;
      return matches.some(({ index, 0: found }) => index < start + text.length && index + found.length > start)
        ? holder
        : [];
    });
  });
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
