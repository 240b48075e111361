// What a person can see. `display` and `visibility` are the easy cases; these are the others.

export interface Sight {
  /** Why nothing in here shows. */
  lost?: 'transparent' | 'clipped' | 'offscreen';
  /** The element that clips it away, which a positioned descendant may escape. */
  clipper?: Element;
  /** The plain colour behind it, where that is certain. */
  backdrop?: string;
  /** It is inside something scrolled, so negative coordinates hide nothing. */
  scrolled: boolean;
}

const NO_COLOUR = 'rgba(0, 0, 0, 0)';

export function rootSight(): Sight {
  const dark = getComputedStyle(document.documentElement).colorScheme.includes('dark');
  return { scrolled: false, backdrop: dark || window !== top ? undefined : 'rgb(255, 255, 255)' };
}

/** No transform applies to a `phrase`, which is a stretch of a line. */
export function sightOf(
  element: Element,
  style: CSSStyleDeclaration,
  outer: Sight,
  clips: boolean,
  phrase: boolean,
): Sight {
  const { position } = style;
  const sight: Sight = { lost: outer.lost, clipper: outer.clipper, backdrop: outer.backdrop, scrolled: outer.scrolled };
  if (outer.lost && escapes(element, position, outer)) sight.lost = undefined;

  const colour = position === 'static' ? style.backgroundColor : undefined;
  if (colour !== NO_COLOUR) sight.backdrop = colour;
  if (sight.backdrop && style.backgroundImage !== 'none') sight.backdrop = undefined;

  if (!sight.lost || sight.lost === 'transparent') {
    const lost =
      geometryLoss(element, style, position, phrase ? 'none' : style.transform, clips, sight) ??
      (Number(style.opacity) < 0.02 && 'transparent');
    if (lost && !isArriving(element)) Object.assign(sight, { lost, clipper: element });
  }
  if (clips && (element.scrollTop > 0 || element.scrollLeft !== 0)) sight.scrolled = true;
  return sight;
}

function escapes(element: Element, position: string, { lost, clipper }: Sight): boolean {
  if (lost === 'transparent') return false;
  if (position !== 'fixed' && (position !== 'absolute' || lost !== 'clipped')) return false;
  return element instanceof HTMLElement && !clipper?.contains(element.offsetParent);
}

function geometryLoss(
  element: Element,
  style: CSSStyleDeclaration,
  position: string,
  transform: string,
  clips: boolean,
  { scrolled }: Sight,
): Sight['lost'] {
  const { clipPath } = style;
  if (!clips && position === 'static' && transform === 'none' && clipPath === 'none') return undefined;
  if (element === document.body || element === document.documentElement || style.display === 'contents') return;
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  if ((width <= 1 || height <= 1) && (clips || /^matrix\(0, 0, 0,|, 0, 0, 0, [^,]+, [^,]+\)$/.test(transform))) {
    return 'clipped';
  }
  if (/^rect\([01]px, [01]px/.test(style.clip) || /^(inset\((50|100)%\)|circle\(0)/.test(clipPath)) {
    return 'clipped';
  }
  if (width === 0 || height === 0) return undefined;
  if (position === 'fixed' && (element as HTMLElement).offsetParent === null) {
    return right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight ? 'offscreen' : undefined;
  }
  const beyondStart = bottom + scrollY <= 0 || (right + scrollX <= 0 && style.direction === 'ltr');
  return beyondStart && !scrolled ? 'offscreen' : undefined;
}

/** Something that fades or slides in starts out as invisible as something hidden. */
function isArriving(element: Element): boolean {
  return element.getAnimations().some(({ playState }) => playState === 'running');
}

/** Whether text that stands directly in an element of this style can be read. */
export function isLegible(element: Element, style: CSSStyleDeclaration, sight: Sight): boolean {
  if (sight.lost || Number.parseFloat(style.fontSize) < 2 || Number.parseFloat(style.textIndent) < -500) return false;
  const { color } = style;
  if (element instanceof SVGElement || (color !== sight.backdrop && !/^rgba\(.*, 0\)$/.test(color))) return true;
  // Outlined and gradient-filled letters show whatever their colour.
  const filled = (at: Element | null) => at !== null && getComputedStyle(at).backgroundClip === 'text';
  return style.textShadow !== 'none' || filled(element) || filled(element.parentElement);
}
