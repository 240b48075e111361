// Reads a pom's artifactId with no XML parser, since a broken pom must still be protected and cloned.

/** The name of a bill of materials, from which any module may take a version. */
export const BOM = /(^|-)(bom|dependencies)$/i;

/** The project's own artifactId, which is the first one outside `<parent>`. */
export function artifactIdOf(pom: string): string | undefined {
  const own = pom.replace(/<!--.*?(-->|$)|<parent>.*?(<\/parent>|$)/gs, '');
  return /<artifactId>([^<]*)/.exec(own)?.[1]?.trim() || undefined;
}
