/** Markup of ours. Any other value in a template is text. */
export class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Part = Html | string | number | false | undefined | Part[];

export function html(pieces: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(pieces.reduce((source, piece, index) => source + sourceOf(parts[index - 1]) + piece));
}

function sourceOf(part: Part): string {
  if (part instanceof Html) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join('');
  return part === false || part === undefined
    ? ''
    : String(part).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
