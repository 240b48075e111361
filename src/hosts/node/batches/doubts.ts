// A journal's rows in doubt, and the user's decisions on them. No tool leads here, so no model can decide.
import { existsSync } from 'node:fs';
import type { Decision } from '../../../batches/journal.ts';
import { doubtsIn } from '../../../batches/standing.ts';
import { usageError } from '../../../contracts/errors.ts';
import { quote } from '../../../text/text.ts';
import { homeFolder } from '../home.ts';
import { JournalFile } from './journal-file.ts';
import { checkJournalName } from './request.ts';

type Doubt = ReturnType<typeof doubtsIn>[number];

function fileOf(name: string, env: NodeJS.ProcessEnv): JournalFile {
  const file = new JournalFile(homeFolder(env), checkJournalName(name));
  if (existsSync(file.path)) return file;
  throw usageError(`no batch ${name} has been run`, "Give the workflow's name, or the one that you gave to --journal.");
}

export async function readDoubts(name: string, env: NodeJS.ProcessEnv): Promise<Doubt[]> {
  const file = fileOf(name, env);
  await file.read();
  return doubtsIn(file);
}

/** Returns the rows that were decided, and how many are still in doubt. */
export async function decide(
  name: string,
  decision: Decision,
  choice: string[] | 'all' | 'not-found',
  env: NodeJS.ProcessEnv,
): Promise<{ rows: string[]; left: number }> {
  const file = fileOf(name, env);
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
      Array.isArray(choice)
        ? choice.flatMap(find)
        : doubts.filter(({ onSite }) => choice === 'all' || onSite === false),
    );
    for (const { id } of chosen) await file.journal.record({ type: 'decision', row: id, decision });
    return { rows: [...chosen].map(({ row }) => row), left: doubts.length - chosen.size };
  } finally {
    file.release();
  }
}
