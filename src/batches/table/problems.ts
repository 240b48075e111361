import { type Advice, inShell, joined } from '../../contracts/advice.ts';
import { plural } from '../../text/text.ts';
import type { TableProblem } from './findings.ts';
import { MAX_DETAILS, refusal } from './sheet.ts';

/** Past this many, a column is plainly the wrong one, and reading on only takes time. */
const MAX_PER_COLUMN = 200;

/** With its `text` for a command line. */
export type Problem = TableProblem & { text: Advice };

/** What is wrong in a table, gathered so that one round of mending is enough. */
export class Problems {
  readonly #byColumn = new Map<string, Problem[]>();
  readonly #remedies = new Map<string, Advice>();

  add(column: string, problem: Problem, remedy: Advice = 'Mend the file.'): void {
    if (this.isFull(column)) return;
    this.#byColumn.set(column, [...(this.#byColumn.get(column) ?? []), problem]);
    this.#remedies.set(inShell(remedy), remedy);
  }

  isFull(column: string): boolean {
    return (this.#byColumn.get(column)?.length ?? 0) >= MAX_PER_COLUMN;
  }

  throwAny(): void {
    const lists = [...this.#byColumn.values()];
    const all = lists.flat();
    const next = joined([...this.#remedies.values()], ' ');
    if (all.length === 1) throw refusal('table-cells', (all[0] as Problem).text, next, { problems: all });
    if (all.length === 0) return;
    // Every column gets its share of the lines that are shown.
    const share = Math.max(1, Math.floor(MAX_DETAILS / lists.length));
    const ordered = [...lists.flatMap((list) => list.slice(0, share)), ...lists.flatMap((list) => list.slice(share))];
    const stopped = lists.some((list) => list.length >= MAX_PER_COLUMN);
    throw refusal('table-cells', `it has ${stopped ? 'at least ' : ''}${plural(all.length, 'problem')}`, next, {
      details: ordered.map(({ text }) => text),
      problems: ordered,
    });
  }
}
