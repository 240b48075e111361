// The rows in doubt, and the user's decisions on them.
import { existsSync } from 'node:fs';
import { usageError } from '../../contracts/errors.ts';
import { plural, quote } from '../../contracts/text.ts';
import { homeFolder } from '../../hosts/node/home.ts';
import { JournalFile } from '../../hosts/node/journal-file.ts';
import type { Result } from '../../tools/tool.ts';
import { DECISIONS } from '../../workflows/batch/journal.ts';
import { doubtsIn } from '../../workflows/batch/standing.ts';
import type { Given } from '../own.ts';
import { journalName } from './options.ts';

const MAX_LISTED = 100;

function fileOf({ operands: [name = ''], place }: Given): JournalFile {
  const file = new JournalFile(homeFolder(place.env), journalName(name));
  if (existsSync(file.path)) return file;
  throw usageError(`no batch ${name} has been run`, "Give the workflow's name, or the one that you gave to --journal.");
}

export async function listDoubts(given: Given): Promise<Result> {
  const file = fileOf(given);
  await file.read();
  const doubts = doubtsIn(file);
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
  const next = `Look on the site, and then run \`surefoot batch decide ${given.operands[0]} done|retry|skip ROW…\`.`;
  return { exit: 0, lines: [...lines, ...cut, next], data: { doubts } };
}

export async function decideDoubts(given: Given): Promise<Result> {
  const [name, word = '', ...named] = given.operands;
  const decision = DECISIONS.find((each) => each === word);
  if (!decision) throw usageError(`${quote(word, 40)} is not a decision`, 'Say done, retry or skip.');
  const { all, 'not-found': notFound } = given.flags;
  if ([named.length > 0, all, notFound].filter(Boolean).length !== 1)
    throw usageError(
      'batch decide needs rows, or --all, or --not-found',
      `\`surefoot batch doubts ${name}\` lists the rows.`,
    );

  const file = fileOf(given);
  await file.take();
  try {
    const doubts = doubtsIn(file);
    const find = (given: string) => {
      const matches = doubts.filter(({ id, row }) => [id, row].includes(given.trim().toLowerCase()));
      if (matches.length === 1) return matches;
      throw usageError(
        `no row ${quote(given, 60)} is in doubt; nothing was decided`,
        `\`surefoot batch doubts ${name}\` lists the rows.`,
      );
    };
    const chosen = new Set(
      named.length > 0 ? named.flatMap(find) : doubts.filter(({ onSite }) => all || onSite === false),
    );
    for (const { id } of chosen) await file.journal.record({ type: 'decision', row: id, decision });
    const next = decision === 'retry' && chosen.size > 0 ? ['Run the batch again to send them.'] : [];
    const lines = [
      `${decision}: ${plural(chosen.size, 'row')}; ${doubts.length - chosen.size} still in doubt`,
      ...next,
    ];
    return { exit: 0, lines, data: { decision, rows: [...chosen].map(({ row }) => row) } };
  } finally {
    file.release();
  }
}
