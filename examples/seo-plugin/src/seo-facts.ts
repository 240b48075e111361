export interface SeoFacts {
  url: string;
  title: string;
  language: string;
  /** The content of each meta element, by its name or property in lower case. */
  meta: Record<string, string>;
  canonicals: string[];
  headings: { level: number; text: string }[];
  /** An empty alt is left out: it marks a decoration. */
  imagesWithoutAlt: string[];
  links: { href: string; text: string }[];
  /** The text of each JSON-LD block. */
  structuredData: string[];
}

/** It runs in the page, so it can use nothing from outside itself. */
export function readSeoFacts(): SeoFacts {
  const all = <Found extends Element>(selector: string) =>
    [...document.querySelectorAll<Found>(selector)].slice(0, 1000);
  const tidy = (text?: string | null) => (text ?? '').replace(/\s+/g, ' ').trim().slice(0, 300);
  const textOf = (element: Element) =>
    tidy(element.textContent) ||
    tidy(element.getAttribute('aria-label')) ||
    tidy(element.querySelector('img')?.alt) ||
    tidy(element.getAttribute('title'));

  return {
    url: location.href,
    title: tidy(document.title),
    language: document.documentElement.lang,
    meta: Object.fromEntries(
      all<HTMLMetaElement>('meta[content]').map((meta) => [
        (meta.getAttribute('property') ?? meta.name).toLowerCase(),
        tidy(meta.content),
      ]),
    ),
    canonicals: all('link[rel~="canonical" i]').map((link) => tidy(link.getAttribute('href'))),
    headings: all('h1, h2, h3, h4, h5, h6').map((each) => ({ level: Number(each.tagName[1]), text: textOf(each) })),
    imagesWithoutAlt: all('img:not([alt])').map((image) => tidy(image.getAttribute('src'))),
    links: all('a[href]').map((link) => ({ href: tidy(link.getAttribute('href')), text: textOf(link) })),
    structuredData: all('script[type="application/ld+json" i]').map((script) => script.textContent ?? ''),
  };
}
