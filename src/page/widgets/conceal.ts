// Keeps a stored secret that was filled in from showing: on the screen, in the clipboard, and to a selector.
const MASK = '-webkit-text-security';

const values = new Set<string>();
const observer = new MutationObserver(concealHolders);
const roots = new Set<ParentNode>();

export function holdsStoredSecret(element: Element): boolean {
  return element instanceof HTMLInputElement && values.has(element.value);
}

/** A "show password" button may restyle the field or swap it for another, so the page is watched from now on. */
export function conceal(field: HTMLElement, value: string): void {
  const root = field.getRootNode() as ParentNode;
  values.add(value);
  roots.add(root);
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ['style', 'type', 'value'] });
  drawAsDots(field);
}

function concealHolders(): void {
  for (const field of [...roots].flatMap((root) => [...root.querySelectorAll('input')])) {
    if (field.type === 'hidden' || !holdsStoredSecret(field)) continue;
    drawAsDots(field);
    if (!field.hasAttribute('value')) continue;
    // React copies the value into the attribute, where `[value^=a]` could spell it out.
    const { value } = field;
    field.removeAttribute('value');
    field.value = value;
  }
}

function drawAsDots({ style }: HTMLElement): void {
  if (style.getPropertyValue(MASK) !== 'disc') style.setProperty(MASK, 'disc', 'important');
}
