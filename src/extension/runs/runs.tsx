import type { At } from '../shell/place.ts';

export function Runs(_: { at: At<'runs'> }) {
  return null;
}
