import { z } from 'zod';
import { quote } from '../../text/text.ts';
import { showUrl } from '../../values/urls.ts';
import { defineExpectation } from './kind.ts';

/** Whether the pieces between the stars occur in order. A piece that ends in a digit must end the number. */
function urlMatches(url: string, pattern: string): boolean {
  let from = 0;
  return pattern.split(/\*+/).every((piece, index, pieces) => {
    const splitsNumber = (at: number) =>
      index === pieces.length - 1 && /\d$/.test(piece) && /\d/.test(url[at + piece.length] ?? '');
    let at = url.indexOf(piece, from);
    while (at >= 0 && splitsNumber(at)) at = url.indexOf(piece, at + 1);
    from = at + piece.length;
    return at >= 0;
  });
}

export const url = defineExpectation({
  key: 'url',
  operands: ['PATTERN'],
  help: 'the URL contains this; * stands for anything',
  schema: z.string().min(1).max(2000),
  create: (pattern) => ({
    expected: `URL ${quote(pattern, 200)}`,
    async read({ tab: { navigation } }) {
      const holds = [pattern, encodeURI(pattern.toWellFormed())].some((form) => urlMatches(navigation.url, form));
      return { holds: holds && !navigation.error, actual: showUrl(navigation.url) };
    },
  }),
});
