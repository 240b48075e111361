// The rows in doubt, and the user's decisions on them.

import { DECISIONS } from '../../batches/journal.ts';
import { usageError } from '../../contracts/errors.ts';
import { decide, readDoubts } from '../../hosts/node/batches/doubts.ts';
import { plural, quote } from '../../text/text.ts';
import type { Result } from '../../tools/tool.ts';
import type { CommandContext } from '../handler.ts';

const MAX_LISTED = 100;

export async function listDoubts(context: CommandContext): Promise<Result> {
  const doubts = await readDoubts(context.operands[0] ?? '', context.callerProcess.env);
  if (doubts.length === 0) return { exit: 0, lines: ['no row is in doubt'], data: { doubts } };
  const lines = doubts
    .slice(0, MAX_LISTED)
    .flatMap(({ row, line, values, evidence, onSite }) => [
      `${/^[\w@.+-]+$/.test(row) ? row : quote(row)}${line ? ` (then on line ${line})` : ''}: ${quote(Object.values(values).join(', '), 160)}`,
      ...evidence.map((each) => `  ${each}`),
      ...(onSite === undefined ? [] : [`  the lookup ${onSite ? 'finds it' : 'does not find it'}`]),
    ]);
  const cut =
    doubts.length > MAX_LISTED ? [`… and ${doubts.length - MAX_LISTED} more; --json and the report have all`] : [];
  const next = `Look on the site, and then run \`surefoot batch decide ${context.operands[0]} done|retry|skip ROW…\`.`;
  return { exit: 0, lines: [...lines, ...cut, next], data: { doubts } };
}

export async function decideDoubts(context: CommandContext): Promise<Result> {
  const [name = '', word = '', ...named] = context.operands;
  const decision = DECISIONS.find((each) => each === word);
  if (!decision) throw usageError(`${quote(word, 40)} is not a decision`, 'Say done, retry or skip.');
  const { all, 'not-found': notFound } = context.flags;
  if ([named.length > 0, all, notFound].filter(Boolean).length !== 1)
    throw usageError(
      'batch decide needs rows, or --all, or --not-found',
      `\`surefoot batch doubts ${name}\` lists the rows.`,
    );

  const choice = named.length > 0 ? named : all ? 'all' : 'not-found';
  const { rows, left } = await decide(name, decision, choice, context.callerProcess.env);
  const next = decision === 'retry' && rows.length > 0 ? ['Run the batch again to send them.'] : [];
  const lines = [`${decision}: ${plural(rows.length, 'row')}; ${left} still in doubt`, ...next];
  return { exit: 0, lines, data: { decision, rows } };
}
