// Where in a document the known secrets stand.
import { childrenOf, descendants, shadowOf } from '../tree.ts';

export type TextField = HTMLInputElement | HTMLTextAreaElement;

export interface HeldText {
  holder: Element;
  node: Text;
}

/** `sources` are those of regular expressions. */
export const patternOf = (sources: string[]) => (sources.length > 0 ? new RegExp(sources.join('|'), 'gi') : undefined);

export const isTextField = (element: Element): element is TextField =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;

/** Calls back when an element or a text comes, goes or changes, in the document or in a shadow root that it has now. */
export function onContentChange(listener: () => void): MutationObserver {
  const observer = new MutationObserver(listener);
  const roots = [document, ...[...descendants(document.documentElement)].flatMap((each) => shadowOf(each) ?? [])];
  for (const root of roots) observer.observe(root, { subtree: true, childList: true, characterData: true });
  return observer;
}

/** A secret may be spread over elements, as a card's groups of digits are, and may or may not touch the text beside it. */
export function textsMatching(pattern: RegExp): HeldText[] {
  const pieces: HeldText[] = [];
  const waiting: [Node, Element][] = [[document.documentElement, document.documentElement]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, holder] = next;
    if (node instanceof Text) pieces.push({ holder, node });
    if (!(node instanceof Element) || node.matches('script, style')) continue;
    for (const child of Array.from(childrenOf(node)).reverse()) waiting.push([child, node]);
  }
  return ['', ' '].flatMap((gap) => {
    const matches = [
      ...pieces
        .map(({ node }) => node.data)
        .join(gap)
        .matchAll(pattern),
    ];
    let end = 0;
    return pieces.filter(({ node: { data: text } }) => {
      const start = end;
      end += text.length + gap.length;
      return matches.some(({ index, 0: found }) => index < start + text.length && index + found.length > start);
    });
  });
}
