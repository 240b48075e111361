// Tells a link that leads somewhere from one that a script has made a button of.

/** How Rails, Turbo, htmx, Livewire and inline handlers give a link something else to do. */
const SCRIPTED =
  /^(onclick|data-(.*-)?(method|confirm|remote|url)|(data-)?hx-(post|put|patch|delete)|(wire|phx)[:-]click.*)$/;
const ROUTE = /^#!?\/./;

/** The address that a plain link opens. */
export function destinationOf(element: Element): string | undefined {
  if (!(element instanceof HTMLAnchorElement)) return undefined;
  const href = element.getAttribute('href')?.trim();
  if (!href || element.protocol === 'javascript:') return undefined;
  if (element.getAttributeNames().some((name) => SCRIPTED.test(name))) return undefined;
  const isEmptyFragment = href.startsWith('#') && !ROUTE.test(href) && !document.getElementById(href.slice(1));
  return isEmptyFragment ? undefined : element.href;
}
