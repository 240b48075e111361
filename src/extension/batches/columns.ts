// The columns that the user has chosen for a workflow's values, kept for the next file that has them.
import type { TableOptions } from '../../batches/plan.ts';
import { outlineOf } from '../../batches/table/outline.ts';
import { chosenColumns } from '../../hosts/chrome/settings.ts';
import type { Workflow } from '../../workflows/workflow.ts';

type Columns = Record<string, string>;

/** A workflow may be fed files of a few kinds. */
const MAX_KEPT = 10;

const sizeOf = (columns: Columns) => Object.keys(columns).length;

/** Some are chosen, and the file has them all. */
export const fits = (columns: Columns, header: string[]): boolean =>
  sizeOf(columns) > 0 && Object.values(columns).every((name) => header.includes(name));

/** It replaces whatever was kept for a file with this `header`, so a choice that was corrected does not come back. */
export function rememberColumns(workflow: string, columns: Columns, header: string[]): Promise<void> {
  return chosenColumns.update(({ chosen }) => {
    const own = chosen.filter((each) => each.workflow === workflow && !fits(each.columns, header));
    const others = chosen.filter((each) => each.workflow !== workflow);
    return { chosen: [{ workflow, columns }, ...own.slice(0, MAX_KEPT - 1), ...others] };
  });
}

/** Those of the `reading` if the file has them all, and else the fullest choice that it has. */
export async function columnsFor(
  { name, workflow: { parameters } }: { name: string; workflow: Workflow },
  bytes: Uint8Array,
  reading: TableOptions,
): Promise<{ columns: Columns; areRemembered: boolean }> {
  await chosenColumns.load();
  const remembered = chosenColumns
    .get()
    .chosen.flatMap(({ workflow, columns }) => (workflow === name ? [columns] : []));
  const [own = {}, ...earlier] = [reading.columns ?? {}, ...remembered].map((each) => ofParameters(each, parameters));
  const hasColumns = (columns: Columns) => fits(columns, outlineOf(bytes, { ...reading, columns, parameters }).header);
  const columns = [own, ...earlier.sort((a, b) => sizeOf(b) - sizeOf(a))].find(
    (each) => sizeOf(each) > 0 && hasColumns(each),
  );
  return { columns: columns ?? {}, areRemembered: columns !== undefined && columns !== own };
}

/** A column may have been chosen for a parameter that has gone since. */
export const ofParameters = (columns: Columns, parameters: Workflow['parameters']): Columns =>
  Object.fromEntries(Object.entries(columns).filter(([name]) => Object.hasOwn(parameters, name)));
