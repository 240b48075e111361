import type { At } from '../shell/place.ts';

export function Batches(_: { at: At<'batches'> }) {
  return null;
}
