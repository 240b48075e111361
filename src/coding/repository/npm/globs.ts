import picomatch from 'picomatch';

/** Each star can double the time that matching takes. */
const MAX_STARS = 8;

/** Matches a list of globs. The last glob that matches decides, and one that starts with `!` excludes. */
export function matcherOfAll(globs: string[]): (path: string) => boolean {
  const rules = globs
    .map((glob) => ({ admits: !glob.startsWith('!'), glob: glob.replace(/^!*(\.\/)?|\/$/g, '') }))
    .filter(({ glob }) => glob && glob.length <= 300 && (glob.match(/\*+/g)?.length ?? 0) <= MAX_STARS)
    .map(({ admits, glob }) => ({ admits, matches: picomatch(glob, { dot: true, noextglob: true }) }));
  return (path) => rules.findLast(({ matches }) => matches(path))?.admits ?? false;
}
