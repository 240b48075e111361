const MAX_STEM = 48;

/** The name itself, or else the first in its place that `fits`. The same file thus finds the same names again. */
export function nameThat(fits: (candidate: string) => boolean, name: string): string {
  for (let count = 0; ; count++) {
    const candidate = count === 0 ? name : `${name.slice(0, MAX_STEM)}-imported${count > 1 ? `-${count}` : ''}`;
    if (fits(candidate)) return candidate;
  }
}
