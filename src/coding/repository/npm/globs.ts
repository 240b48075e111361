import picomatch from 'picomatch';

/** Each star may double the ways in which a name can be tried. */
const MAX_STARS = 8;

/** A list of globs from a repository's settings. The last that matches decides, and one with `!` says no. */
export function matcherOfAll(globs: string[]): (path: string) => boolean {
  const rules = globs
    .map((glob) => ({ admits: !glob.startsWith('!'), glob: glob.replace(/^!*(\.\/)?|\/$/g, '') }))
    .filter(({ glob }) => glob && glob.length <= 300 && (glob.match(/\*+/g)?.length ?? 0) <= MAX_STARS)
    .map(({ admits, glob }) => ({ admits, matches: picomatch(glob, { dot: true, noextglob: true }) }));
  return (path) => rules.findLast(({ matches }) => matches(path))?.admits ?? false;
}
