import { RE2JS } from 're2js';

/** `*` stands for any run of characters, and `?` for one. Matching takes linear time. */
export class UrlPattern {
  readonly source: string;
  readonly #expression: RE2JS;

  constructor(source: string) {
    this.source = source;
    const parts = [...source].map((mark) => (mark === '*' ? '.*' : mark === '?' ? '.' : RE2JS.quote(mark)));
    this.#expression = RE2JS.compile(parts.join('') + (source.includes('*') ? '$' : ''));
  }

  /** A pattern in Chrome's own dialect that matches at least as much. */
  get coarse(): string {
    const [longest] = this.source.split(/[*?\\]/).sort((a, b) => b.length - a.length);
    return `*${longest}*`;
  }

  /** It may start anywhere. With a `*`, it must reach the end of the URL or of its path. */
  matches(url: string): boolean {
    return this.#expression.test(url) || this.#expression.test(url.split('?', 1)[0] as string);
  }
}
