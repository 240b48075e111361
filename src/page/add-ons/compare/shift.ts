// Finds that the rest of a page has moved, as it does below a new banner. Without that, all of the rest would differ.
import type { Shift } from '../../../contracts/comparison.ts';

/** A side bar stays where it is, so the rows are matched in several strips. */
const STRIPS = 4;
/** So many rows must agree on a distance, which is about two lines of text. */
const LEAST_VOTES = 20;

export function shiftBetween(before: ImageData, after: ImageData): Shift | undefined {
  const by = before.width === after.width ? distanceBetween(before, after) : undefined;
  if (by === undefined) return undefined;
  const { width } = after;
  const [old, now] = [new Uint32Array(before.data.buffer), new Uint32Array(after.data.buffer)];
  const differs = (x: number, y: number, offset = 0) => now[y * width + x] !== old[(y - offset) * width + x];
  /** 1 if the pixel is explained only by the shift, and -1 if only without it. */
  const gainAt = (x: number, y: number) => Number(differs(x, y)) - Number(differs(x, y, by));
  const sum = (values: number[], of: (value: number) => number) => values.reduce((total, each) => total + of(each), 0);

  const rows = range(Math.max(0, by), Math.min(after.height, before.height + by));
  const isMoving = (x: number) => sum(rows, (y) => gainAt(x, y)) > 0;
  const gaining = range(0, width).filter(isMoving);
  const columns = range(gaining[0] ?? 0, (gaining.at(-1) ?? -1) + 1);
  const hasChanged = (y: number) => columns.some((x) => differs(x, y));
  const changed = range(0, after.height).filter(hasChanged);

  // It starts at the row from which it explains the most, and not before there is room for what was put in.
  let best = { y: 0, gain: 0 };
  let gain = 0;
  for (const y of rows.filter((row) => row >= (changed[0] ?? 0) + Math.max(0, by)).reverse()) {
    gain += sum(columns, (x) => gainAt(x, y));
    if (gain >= best.gain) best = { y, gain };
  }
  // What is fixed at the bottom has not moved.
  const height = (changed.at(-1) ?? 0) + 1 - best.y;
  return best.gain > 0 ? { x: columns[0] ?? 0, y: best.y, width: columns.length, height, by } : undefined;
}

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, at) => from + at);

/** Each row of a strip that both pictures have exactly once votes for the distance that it has moved. */
function distanceBetween(before: ImageData, after: ImageData): number | undefined {
  const votes = range(0, STRIPS).flatMap((strip) => {
    const old = loneRowsIn(before, strip);
    return [...loneRowsIn(after, strip)].map(([hash, y]) => y - (old.get(hash) ?? y)).filter(Boolean);
  });
  const [winner = []] = [...Map.groupBy(votes, (by) => by).values()].sort((a, b) => b.length - a.length);
  return winner.length >= LEAST_VOTES ? winner[0] : undefined;
}

function loneRowsIn({ data, width, height }: ImageData, strip: number): Map<number, number> {
  const pixels = new Uint32Array(data.buffer);
  const hashOf = (y: number) =>
    pixels
      .subarray(y * width + (strip * width) / STRIPS, y * width + ((strip + 1) * width) / STRIPS)
      .reduce((hash, pixel) => Math.imul(hash ^ pixel, 0x01000193) + (hash >>> 15), 1);
  const rows = Map.groupBy(range(0, height), hashOf);
  return new Map([...rows].flatMap(([hash, [y = 0, another]]) => (another === undefined ? [[hash, y]] : [])));
}
