import type { At } from '../shell/place.ts';

export function Workflows(_: { at: At<'workflows'> }) {
  return null;
}
