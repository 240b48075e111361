// Joins the pixels that differ into regions, so that the letters of a word are one.
import type { Region } from '../../../contracts/comparison.ts';
import { boundsOf } from '../../../contracts/rects.ts';
import type { Mask } from './pixels.ts';

/** Pixels are in one region if their cells, whose side is `cell`, touch. */
export function regionsIn({ width, data }: Mask, cell: number): Region[] {
  // One more, so that the end of a row does not touch the start of the next.
  const columns = Math.ceil(width / cell) + 1;
  const cells = new Map<number, Region>();
  for (let at = data.indexOf(1); at >= 0; at = data.indexOf(1, at + 1)) {
    const [x, y] = [at % width, Math.floor(at / width)];
    const key = Math.floor(y / cell) * columns + Math.floor(x / cell);
    const box = cells.get(key) ?? { x, y, width: 1, height: 1, pixels: 0 };
    if (box.pixels++ === 0) cells.set(key, box);
    box.width = Math.max(box.x + box.width, x + 1) - Math.min(box.x, x);
    box.x = Math.min(box.x, x);
    box.height = y + 1 - box.y;
  }

  const steps = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + 1]);
  const regions: Region[] = [];
  for (const [start, first] of cells) {
    let region = { ...first, pixels: 0 };
    const reached = new Set([start]);
    for (const key of reached) {
      const box = cells.get(key) as Region;
      region = { ...boundsOf([region, box]), pixels: region.pixels + box.pixels };
      cells.delete(key);
      for (const step of steps) if (cells.has(key + step)) reached.add(key + step);
    }
    regions.push(region);
  }
  return regions;
}
