// `prune`, which removes old chats, downloads and logs from the home.
import { countOf } from '../commands/options.ts';
import { usageError } from '../contracts/errors.ts';
import { EXIT } from '../contracts/verdicts.ts';
import { homeFolder } from '../hosts/node/home.ts';
import { type ByProduct, byProductsIn } from '../hosts/node/pruning/by-products.ts';
import { bytesOf, KEPT_DAYS, olderThan, remove, showSize, tally } from '../hosts/node/pruning/prune.ts';
import { capped, plural, quote } from '../text/text.ts';
import type { Result } from '../tools/tool.ts';
import type { CommandContext } from './handler.ts';

const MAX_LISTED = 30;

export async function prune({ flags, options, callerProcess }: CommandContext): Promise<Result> {
  // Whoever names a session expects the others to be left alone.
  if (options.session !== undefined)
    throw usageError(
      'prune works on the whole home, so it takes no --session',
      'Leave it out, and try --dry-run first.',
    );
  const days = countOf(flags, 'older-than', { least: 0 }) ?? KEPT_DAYS;
  const dryRun = flags['dry-run'] !== undefined;
  const home = homeFolder(callerProcess.env);
  const { due, needed } = await olderThan(days, home, byProductsIn(home));
  const { removed, failed } = dryRun ? { removed: due, failed: [] } : await remove(due);

  const listed = removed.map((each) => {
    const { kind, path, bytes, time } = entryOf(each);
    return `  ${time.slice(0, 10)} ${kind} ${quote(path, 300)} (${showSize(bytes)})`;
  });
  const refusals = failed.map(({ path, why }) => `could not remove ${quote(path, 300)}: ${why}`);
  const lines = [
    removed.length > 0
      ? `${dryRun ? 'would remove' : 'removed'} ${tally(removed)}`
      : `${dryRun ? 'would remove' : 'removed'} nothing older than ${plural(days, 'day')} from ${home}`,
    ...capped(listed, MAX_LISTED),
    ...(needed.length > 0 ? [`kept ${tally(needed)}: in use, or named by a batch or a workflow`] : []),
    ...capped(refusals, MAX_LISTED),
  ];
  const data = {
    dryRun,
    days,
    bytes: bytesOf(removed),
    removed: removed.map(entryOf),
    kept: needed.map(entryOf),
    failed,
  };
  return { exit: failed.length > 0 ? EXIT.failed : EXIT.ok, lines, data };
}

function entryOf({ kind, path, bytes, writtenAt }: ByProduct) {
  return { kind, path, bytes, time: new Date(writtenAt).toISOString() };
}
