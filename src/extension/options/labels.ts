/** The audit log and a remembered approval store an element as `button "Save"`. This gives the page's own words in it. */
export function nameInLabel(label = ''): string | undefined {
  const names = (label.match(/"(?:\\.|[^"\\])*"/g) ?? []).map((quoted) =>
    quoted.slice(1, -1).replace(/\\(["\\])/g, '$1'),
  );
  return names.join(' · ') || undefined;
}

export const hostOf = (origin: string): string | undefined => (URL.canParse(origin) ? new URL(origin).host : undefined);
