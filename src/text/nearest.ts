import { distance } from 'fastest-levenshtein';

const MAX_COMPARED_CHARS = 80;

function likeness(wanted: string, offered: string): number {
  if (!wanted || !offered) return 0;
  const [short, long] = wanted.length < offered.length ? [wanted, offered] : [offered, wanted];
  const contained = short.length > 2 && long.includes(short) ? 0.6 + (0.4 * short.length) / long.length : 0;
  return Math.max(contained, 1 - distance(wanted, offered) / long.length);
}

/** The candidates most like `wanted`, best first. They are suggestions for the caller, never a choice. */
export function nearest<T>(wanted: string, candidates: Iterable<T>, textOf: (candidate: T) => string, max = 3): T[] {
  const comparable = (text: string) => text.slice(0, MAX_COMPARED_CHARS).toLowerCase();
  return Array.from(candidates, (candidate) => ({
    candidate,
    score: likeness(comparable(wanted), comparable(textOf(candidate))),
  }))
    .filter(({ score }) => score >= 0.5)
    .sort((a, b) => b.score - a.score)
    .slice(0, max)
    .map(({ candidate }) => candidate);
}
