import type { NodeId } from '../../contracts/lines.ts';
import type { Target } from '../../contracts/target.ts';
import { assertOpen, locate, nameOf, search } from '../locator/locator.ts';
import { type Frame, NotYet, type Page } from '../tab/page.ts';

/** What is read: an element, or a frame's whole document. */
export interface Scope {
  frame: Frame;
  node?: NodeId;
}

export async function scopeOf(page: Page, target: Target | undefined): Promise<Scope> {
  const [top] = await page.look({ relisten: true });
  // Every frame has one of these, and the page's own is meant.
  const [own] = target && /^(html|head|body)$/.test(target.source) ? (await search(page, target, 1)).all : [];
  if (target) return own ?? locate(page, target);
  // A script may have written to the blank page, which then has more than <html>, <head> and <body>.
  if ((await top.engine.about()).elements <= 3) assertOpen(page);
  return { frame: top };
}

/** As `scopeOf`, but refuses a hidden element. */
export async function visibleScopeOf(page: Page, target: Target | undefined): Promise<Scope> {
  const scope = await scopeOf(page, target);
  const details = scope.node ? await scope.frame.engine.details(scope.node) : undefined;
  if (details?.visible === false)
    throw new NotYet(`${nameOf(details)} is hidden`, { next: 'Open whatever shows it first.' });
  return scope;
}
