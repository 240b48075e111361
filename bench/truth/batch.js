// Rows by `workflow save` and `batch`. There is no lookup, since the peers' loop has none.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { tryOnce } from './caller.js';
import { customer } from './tasks.js';

const REPORTS = { verified: 'success', 'in-doubt': 'doubt', failed: 'failure', pending: 'failure' };

/** `tool` is the command line, since a batch has no other door. */
export async function deliverAsBatch(tool, origin, tasks) {
  const sample = customer('sample');
  const { report, why } = await tryOnce(tool, origin, sample);
  if (report !== 'success') throw new Error(`The workflow could not be recorded: ${why}`);
  const samples = Object.entries(sample.row).flatMap((pair) => ['--param', pair.join('=')]);
  const saved = await tool.run('workflow', 'save', 'add', ...samples);
  if (!saved.ok) throw new Error(`The workflow could not be saved: ${saved.text}`);

  const rows = tasks.map(({ row }) => Object.values(row));
  writeFileSync(join(tool.folder, 'rows.csv'), [Object.keys(sample.row), ...rows].join('\n'));
  for (const flags of [[], ['--retry-failed']]) await tool.run('batch', 'add', 'rows.csv', '--key', 'email', ...flags);
  return parse(readFileSync(join(tool.folder, 'rows.report.csv')), { bom: true, columns: true }).map((row) => ({
    report: REPORTS[row['surefoot status']],
    why: row['surefoot evidence'],
  }));
}
