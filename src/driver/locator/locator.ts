// The one locator: every command and every expectation finds its elements here.
import { advise, command } from '../../contracts/advice.ts';
import type { Match } from '../../contracts/engine.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { labelOf, type NodeId } from '../../contracts/lines.ts';
import { type Point, showPoint } from '../../contracts/rects.ts';
import { malformed, type Selector, type Target } from '../../contracts/target.ts';
import { plural, quote } from '../../text/text.ts';
import { type Frame, NotYet, type Page } from '../tab/page.ts';
import { TAKE_SNAPSHOT } from '../tab/refs.ts';
import { type Spot, spotAt, viewportPointOf } from './points.ts';
import { type Searched, whyUnread, whyUnreadIn } from './unread.ts';

export interface Found extends Match {
  frame: Frame;
  /** The ref's element was replaced by an identical one. */
  rebound?: boolean;
  /** The element is what lay at this point of the tab's viewport, and the pointer goes exactly there. */
  point?: Point | undefined;
  /** The pointer goes this far from the element's top left corner. */
  offset?: Point | undefined;
}

export interface Search {
  frames: Frame[];
  /** The first few of `count`. */
  visible: Found[];
  count: number;
  hidden: Found[];
  hiddenCount: number;
  /** As many matches as were asked for, hidden ones too, frame by frame in the order of the page. */
  all: { frame: Frame; node: NodeId; visible: boolean }[];
  /** Why the target's ref no longer leads anywhere. */
  stale?: SurefootError;
  /** Why there may be more matches than were found. */
  unread?: string | undefined;
}

export function nameOf({ line, point }: Pick<Found, 'line' | 'point'>): string {
  const name = labelOf(line) + (line.within ? ` in ${quote(line.within)}` : '');
  return point ? `${name} at ${showPoint(point)}` : name;
}

/** Everything that matches now, in all frames. */
export async function search(page: Page, target: Target, listed = 0): Promise<Search> {
  const frames = await page.look();
  const result: Search = { frames, visible: [], count: 0, hidden: [], hiddenCount: 0, all: [] };
  if (target.point) {
    const spot = await spotAt(frames[0], await viewportPointOf(page, frames[0], target.point));
    await noteMeaning(page, target.source, spot);
    return { ...result, visible: [spot], count: 1, all: [{ frame: spot.frame, node: spot.node, visible: true }] };
  }
  const start = target.ref ? await followRef(page, frames, target.ref) : undefined;
  if (start instanceof SurefootError) {
    const world = page.refs.lookUp(target.ref ?? '')?.world;
    const wasMissed = world?.ended === false && !frames.some((frame) => frame.world === world);
    return { ...result, stale: start, unread: wasMissed ? whyUnreadIn(frames) : undefined };
  }

  const searched: Searched[] = [];
  const visited = new Set<string>();
  const searchIn = async (frame: Frame, selectors: Selector[], scope?: NodeId): Promise<void> => {
    const [answer] = await page.ask(
      [frame],
      ({ engine }) => engine.locate(selectors, scope, listed - result.all.length),
      start?.frame.world,
    );
    if (selectors.length > 0) searched.push({ frame, iframes: answer?.[1].frames.map(({ node }) => node) ?? [] });
    if (!answer) return;
    const [, located] = answer;
    if (located.malformed) throw malformed(target.source, located.malformed);
    const own = (match: Match): Found => ({
      ...match,
      frame,
      ...(selectors.length === 0 ? start : { rebound: start?.rebound }),
    });
    const isNew = (match: Match) =>
      !visited.has(`${frames.indexOf(frame)} ${match.node}`) && visited.add(`${frames.indexOf(frame)} ${match.node}`);
    const visible = located.visible.filter(isNew);
    result.visible.push(...visible.map(own));
    result.count += located.count - (located.visible.length - visible.length);
    result.hidden.push(...located.hidden.filter(isNew).map(own));
    result.hiddenCount += located.hiddenCount;
    const known = new Set(result.all.flatMap((match) => (match.frame === frame ? match.node : [])));
    result.all.push(...located.all.filter(({ node }) => !known.has(node)).map((match) => ({ ...match, frame })));
    for (const { node, from } of located.frames) {
      const child = frame.children.get(node);
      if (child) await searchIn(child, selectors.slice(from));
    }
  };
  await Promise.all([
    searchIn(start?.frame ?? frames[0], target.selectors, start?.node),
    noteMeaning(page, `@${target.ref}`, start),
  ]);
  await noteMeaning(
    page,
    target.source,
    (result.count || result.hiddenCount) === 1 ? (result.visible[0] ?? result.hidden[0]) : undefined,
  );
  return { ...result, unread: whyUnread(searched) };
}

async function noteMeaning({ meanings }: Page, source: string, found: Found | Spot | undefined): Promise<void> {
  if (!meanings || !found || Object.hasOwn(meanings, source)) return;
  const { engine, owner } = found.frame;
  const owners = [];
  for (let at = owner; at; at = at.frame.owner) owners.unshift(at);
  const [meaning, iframe, ...places] = await Promise.all([
    'inFrame' in found ? engine.anchor(found.inFrame) : engine.meaning(found.node),
    owner?.frame.engine.describe(owner.node),
    ...owners.map(({ frame, node }) => frame.engine.place(node, 'element')),
  ]);
  const frames = owner && places.map((place) => place?.on ?? 'iframe');
  meanings[source] = { ...meaning, frame: iframe?.name || undefined, frames };
}

async function followRef(page: Page, frames: Frame[], ref: string): Promise<Found | SurefootError> {
  const entry = page.refs.lookUp(ref);
  const frame = frames.find(({ world }) => world === entry?.world);
  const name = entry ? `@${ref} (${entry.label})` : `@${ref}`;
  if (entry?.fold) {
    throw new SurefootError('refused', `${name} is a folded part of the page, not an element`, {
      next: advise`Open it with ${command(`snapshot ${ref}`)}.`,
    });
  }
  if (!entry || !frame) {
    const why =
      !entry || entry.world.ended
        ? 'its page has been left or reloaded'
        : 'it is in another tab, or in a frame that does not show or answer';
    return new SurefootError('refused', `${name} is stale: ${why}`, { cause: 'stale', next: TAKE_SNAPSHOT });
  }
  const resolved = await frame.engine.resolve(entry.handle);
  if (!('stale' in resolved)) return { ...resolved, frame };
  const details = resolved.current.map((line) => page.format(frame, line));
  return new SurefootError('refused', `${name} is stale: ${resolved.stale}`, {
    cause: 'stale',
    details,
    next:
      details.length > 0
        ? advise`Use the ref above if it is what you mean, or run ${command('snapshot')}.`
        : TAKE_SNAPSHOT,
  });
}

/** The one element that the target means. It may be hidden: the action decides whether that matters. */
export async function locate(page: Page, target: Target): Promise<Found> {
  const { frames, visible, count, hidden, hiddenCount, stale } = await search(page, target);
  if (stale) throw stale;
  const [only] = count > 0 ? visible : hidden;
  if (only && (count || hiddenCount) === 1) return target.offset ? { ...only, offset: target.offset } : only;

  const source = quote(target.source, 120);
  if (count > 1) {
    const details = visible.slice(0, 8).map((found) => page.format(found.frame, found.line));
    throw new SurefootError('refused', `${source} matches ${plural(count, 'element')}`, {
      cause: 'ambiguous',
      details: count > details.length ? [...details, `… and ${count - details.length} more`] : details,
      next: 'Use one of these refs, or narrow the target with A >> B or A >> nth=0.',
    });
  }
  if (hiddenCount > 0)
    throw new NotYet(`${source} matches only hidden elements`, {
      cause: 'hidden',
      next: 'Open whatever shows them first.',
    });

  throw await miss(page, frames, target);
}

export function assertOpen(page: Page): void {
  if (page.tabs.showsNothing)
    throw new SurefootError('refused', 'no page is open', { next: advise`Run ${command('open URL')} first.` });
}

/** What a person would look for on the page. */
const wordsIn = (selector: Selector) =>
  selector.by === 'role'
    ? selector.name
    : selector.by === 'text' || selector.by === 'label'
      ? selector.query
      : undefined;

/** The refusal for a target that nothing matches, with what comes nearest. */
export async function miss(page: Page, frames: Frame[], target: Target): Promise<NotYet> {
  assertOpen(page);
  const last = target.selectors.findLast(({ by }) => by !== 'nth') as Selector;
  const suggestions = await page.ask(last ? frames : [], ({ engine }) => engine.suggest(last));
  const details = suggestions.flatMap(([frame, lines]) => lines.map((line) => page.format(frame, line))).slice(0, 4);
  const unread = whyUnreadIn(frames);
  const name = last && wordsIn(last);
  return new NotYet(`nothing matches ${quote(target.source, 120)}${unread ? `, but ${unread}` : ''}`, {
    cause: 'no-match',
    ...(name && { about: { name } }),
    details,
    next:
      details.length > 0
        ? advise`Use one of these refs if it is what you mean, or run ${command('snapshot')}.`
        : advise`Run ${command('snapshot')} or ${command('find TEXT')} to see what is there.`,
  });
}
