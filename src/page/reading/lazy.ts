// A page draws some parts only once they come near the viewport. For a picture of all of it, each is brought there.
import { nextFrame } from '../pending.ts';
import type { View } from '../view.ts';

let shown: Animation[] = [];

/** Returns how many images were still loading when time ran out. An endless list is not followed beyond `maxHeight`. */
export async function drawLazyParts({ layout }: View, maxHeight: number, forMs: number): Promise<number> {
  const until = performance.now() + forMs;
  // An animation overrides a style without touching the document.
  shown = layout.boxes
    .filter(({ element }) => getComputedStyle(element).contentVisibility === 'auto')
    .map(({ element }) => element.animate({ contentVisibility: ['visible', 'visible'] }, { duration: forMs + 60_000 }));

  const [{ scrollHeight }, left, top] = [document.scrollingElement ?? document.documentElement, scrollX, scrollY];
  for (
    let y = 0;
    y < Math.min(scrollHeight, maxHeight) && scrollHeight > innerHeight && performance.now() < until;
    y += innerHeight
  ) {
    scrollTo({ top: y, behavior: 'instant' });
    await nextFrame().then(nextFrame);
  }
  scrollTo({ left, top, behavior: 'instant' });

  const isWanted = (image: HTMLImageElement) => {
    const { y, left, right } = image.getBoundingClientRect();
    return image.checkVisibility() && y + scrollY < maxHeight && right > 0 && left < innerWidth;
  };
  const loading = () => [...document.images].filter((image) => !image.complete && isWanted(image)).length;
  do await nextFrame();
  while (loading() > 0 && performance.now() < until);
  return loading();
}

export function releaseLazyParts(): void {
  for (const animation of shown.splice(0)) animation.cancel();
}
