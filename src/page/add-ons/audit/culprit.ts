import type { Culprit } from '../../../contracts/audit.ts';
import { shorten } from '../../../text/text.ts';
import { lineFor } from '../add-on.ts';

const MAX_NAME_CHARS = 60;

/** Its markup has no attribute that holds a value, since that may be a secret. */
export function culpritOf(node: Node | null | undefined): Culprit | undefined {
  const element = node instanceof Element ? node : node?.parentElement;
  const line = lineFor(element);
  if (!element || !line) return undefined;
  const id = element.getAttribute('id');
  const classes = [...element.classList].slice(0, 2).map((name) => `.${name}`);
  const name = element.matches('html, body') ? '' : shorten(line.name, MAX_NAME_CHARS);
  return {
    line: { ...line, name, value: undefined },
    markup: shorten(element.localName + (id ? `#${id}` : '') + classes.join(''), 80),
  };
}
