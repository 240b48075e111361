// What a person can see. `display` and `visibility` are the easy cases; these are the others.
import { centreOf, isInside, overlap, type Rect } from '../contracts/rects.ts';
import { parentOf, selfAndAncestors } from './tree.ts';

export interface Sight {
  /** Why nothing in here shows. */
  lost?: 'transparent' | 'clipped' | 'offscreen' | 'face-down' | 'inert';
  /** A transform has turned its back to the viewer. */
  turned?: boolean | undefined;
  /** The element that clips it away, which a positioned descendant may escape. */
  clipper?: Element;
  /** The colour of the nearest background. Undefined in a positioned element, which may lie over anything. */
  backdrop?: string;
  /** It is inside something scrolled, so negative coordinates hide nothing. */
  scrolled: boolean;
  /** Its visibility cannot be inferred from its parent's: it is positioned, clips, is transformed, or has no box. */
  special: boolean;
}

const NO_COLOUR = 'rgba(0, 0, 0, 0)';

export function rootSight(): Sight {
  const dark = getComputedStyle(document.documentElement).colorScheme.includes('dark');
  return { scrolled: false, special: false, backdrop: dark || window !== top ? undefined : 'rgb(255, 255, 255)' };
}

/** Style that the walk has already read. `isPhrase` means inline text, to which no transform applies. */
export interface Shape {
  display: string;
  isPhrase: boolean;
  overflow: string;
}

export function sightOf(element: Element, style: CSSStyleDeclaration, outer: Sight, shape: Shape): Sight {
  const { position } = style;
  const clips = shape.overflow !== 'visible';
  const transform = shape.isPhrase ? 'none' : style.transform;
  const mayHide = clips || style.clipPath !== 'none' || transform !== 'none';
  const isInert = !shape.isPhrase && element.hasAttribute('inert');
  const turned = isTurned(element, transform, outer);
  const special = mayHide || isInert || turned || isOutOfFlow(position) || shape.display === 'contents';
  const { lost, clipper, backdrop, scrolled } = outer;
  const sight: Sight = { lost, clipper, backdrop, scrolled, special, turned };
  if (lost && escapes(element, position, outer)) sight.lost = undefined;

  const colour = position === 'static' ? style.backgroundColor : undefined;
  if (colour !== NO_COLOUR) sight.backdrop = colour;

  if (!sight.lost || sight.lost === 'transparent') {
    const loss =
      (mayHide || position !== 'static' ? geometryLoss(element, style, position, shape, scrolled) : undefined) ??
      (isInert && isOutOfSight(element) ? 'inert' : undefined) ??
      (turned && style.backfaceVisibility === 'hidden' ? 'face-down' : undefined) ??
      (Number(style.opacity) < 0.02 && 'transparent');
    if (loss) sight.special = true;
    if (loss && !isArriving(element)) Object.assign(sight, { lost: loss, clipper: element });
  }
  if (clips && (element.scrollTop > 0 || element.scrollLeft !== 0)) sight.scrolled = true;
  return sight;
}

/** A parent passes its turn on only if it keeps its children in three dimensions. */
function isTurned(element: Element, transform: string, outer: Sight): boolean {
  const isInherited =
    outer.turned === true && getComputedStyle(parentOf(element) as Element).transformStyle === 'preserve-3d';
  return isInherited !== (transform.startsWith('matrix3d') && new DOMMatrix(transform).m33 < 0);
}

/** The other steps of a wizard, and the other slides of a carousel, are inert and lie beside what shows. */
function isOutOfSight(element: Element): boolean {
  const own = element.getBoundingClientRect();
  const frames = [...selfAndAncestors(parentOf(element))]
    .filter((at) => !at.matches('html, body') && /hidden|clip/.test(getComputedStyle(at).overflowX))
    .map((at) => at.getBoundingClientRect());
  const isBeside = (frame: Rect) =>
    overlap({ x: frame.x, y: own.y, width: frame.width, height: own.height }, own).width < 2;
  return own.width > 0 && own.height > 0 && [...frames, new DOMRect(0, 0, innerWidth, 0)].some(isBeside);
}

const isOutOfFlow = (position: string) => position !== 'static' && position !== 'relative';

function escapes(element: Element, position: string, { lost, clipper }: Sight): boolean {
  if (lost !== 'clipped' && lost !== 'offscreen') return false;
  if (position !== 'fixed' && (position !== 'absolute' || lost !== 'clipped')) return false;
  return element instanceof HTMLElement && !clipper?.contains(element.offsetParent);
}

function geometryLoss(
  element: Element,
  style: CSSStyleDeclaration,
  position: string,
  { display, isPhrase, overflow }: Shape,
  scrolled: boolean,
): Sight['lost'] {
  if (element === document.body || element === document.documentElement || display === 'contents') return;
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const isSquashed = () => !isPhrase && /^matrix\(0, 0, 0,|, 0, 0, 0, [^,]+, [^,]+\)$/.test(style.transform);
  if ((width <= 1 || height <= 1) && (overflow !== 'visible' || isSquashed())) return 'clipped';
  if (isOutOfFlow(position) && /^rect\([01]px, [01]px/.test(style.clip)) return 'clipped';
  if (/^(inset\((50|100)%\)|circle\(0)/.test(style.clipPath)) return 'clipped';
  if (width === 0 || height === 0) return undefined;
  if (position === 'fixed' && (element as HTMLElement).offsetParent === null) {
    return right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight ? 'offscreen' : undefined;
  }
  if (scrolled || (bottom > 0 && right > 0)) return undefined;
  return bottom + scrollY <= 0 || (right + scrollX <= 0 && style.direction === 'ltr') ? 'offscreen' : undefined;
}

/** Something that fades or slides in starts out as invisible as something hidden. */
function isArriving(element: Element): boolean {
  return element.getAnimations().some(({ playState }) => playState === 'running');
}

/** Whether text that stands directly in an element of this style can be read. */
export function isLegible(
  element: Element,
  style: CSSStyleDeclaration,
  sight: Sight,
  canvases: { element: Element }[],
): boolean {
  if (sight.lost || Number.parseFloat(style.fontSize) < 2 || Number.parseFloat(style.textIndent) < -500) return false;
  const { color } = style;
  const blendsIn =
    (color.endsWith(', 0)') && color.startsWith('rgba')) || (color === sight.backdrop && isOnPlain(element, color));
  if (!blendsIn || element instanceof SVGElement) return true;
  // A page that paints its text on a canvas may lay the same text over it, unseen, for selecting and for screen readers.
  const middle = canvases.length > 0 && centreOf(element.getBoundingClientRect());
  if (
    middle &&
    color.endsWith(', 0)') &&
    canvases.some((canvas) => isInside(middle, canvas.element.getBoundingClientRect()))
  )
    return true;
  // Outlined and gradient-filled letters show whatever their colour.
  const filled = (at: Element | null) => at !== null && getComputedStyle(at).backgroundClip === 'text';
  return style.textShadow !== 'none' || filled(element) || filled(element.parentElement);
}

function isOnPlain(element: Element, colour: string): boolean {
  for (const at of selfAndAncestors(element)) {
    const { backgroundColor, backgroundImage } = getComputedStyle(at);
    if (backgroundImage !== 'none') return false;
    if (backgroundColor !== NO_COLOUR) return backgroundColor === colour;
  }
  return true;
}
