// `--packs`: which tools a model is offered.
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../text/text.ts';
import { type Flag, type FlagValues, PACKS } from '../tools/tool.ts';
import { listOf } from './options.ts';

const ALL = [...PACKS, 'saved'];

export const PACKS_FLAG: Flag = {
  name: 'packs',
  operands: ['LIST'],
  help: `more tools: ${ALL.slice(1).join(',')} or all of those; coding`,
  repeats: true,
};

export function packsOf(flags: FlagValues): string[] {
  const packs = ['core', ...listOf(flags, 'packs')].flatMap((pack) => (pack === 'all' ? ALL : pack));
  const stray = packs.find((pack) => ![...ALL, 'coding'].includes(pack));
  if (stray === undefined) return packs;
  throw new SurefootError('usage', `there is no pack ${quote(stray, 40)}`, {
    next: `The packs are ${ALL.join(', ')}, or all of those; and coding.`,
  });
}
