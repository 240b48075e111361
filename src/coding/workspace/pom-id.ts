// What a pom calls itself. A broken one is still protected and can still be cloned, so this takes no parser.

/** The name of a bill of materials, from which any module may take a version. */
export const BOM = /(^|-)(bom|dependencies)$/i;

/** The project's own is the first outside its parent. */
export function artifactIdOf(pom: string): string | undefined {
  const own = pom.replace(/<!--.*?(-->|$)|<parent>.*?(<\/parent>|$)/gs, '');
  return /<artifactId>([^<]*)/.exec(own)?.[1]?.trim() || undefined;
}
