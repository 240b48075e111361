// Says which parts of a page could not be read. While there are any, "not found" does not mean "not there".
import type { NodeId } from '../../contracts/lines.ts';
import { plural } from '../../text/text.ts';
import type { Frame } from '../tab/page.ts';

/** A frame that was searched, and those of its iframe elements that the search had to enter: by default, all. */
export interface Searched {
  frame: Frame;
  iframes?: NodeId[];
}

/** Why something that was not found may be there all the same. Nothing if all was read. */
export function whyUnread(searched: Searched[]): string | undefined {
  const states = searched.flatMap(({ frame, iframes = [...frame.leftOut.keys(), ...frame.barred.keys()] }) => [
    ...(frame.silent ? ['not responding'] : []),
    ...(frame.owner && frame.world.loading ? ['still loading'] : []),
    ...iframes.flatMap((node) => frame.leftOut.get(node) ?? (hidesPage(frame, node) ? 'not allowed' : [])),
  ]);
  const reasons = [...new Set(states)].map((state) => {
    const count = states.filter((each) => each === state).length;
    return `${plural(count, 'frame')} ${count === 1 ? 'is' : 'are'} ${state}`;
  });
  if (searched.some(({ frame }) => !frame.owner && frame.world.loading)) reasons.unshift('it is still loading');
  return reasons.length > 0 ? `the page was not read whole: ${reasons.join(', ')}` : undefined;
}

/** For a question that was put to every frame. */
export function whyUnreadIn(frames: Frame[]): string | undefined {
  return whyUnread(frames.map((frame) => ({ frame })));
}

/** A frame that was refused as it loaded holds only the browser's error page. */
function hidesPage({ barred }: Frame, iframe: NodeId): boolean {
  return /^(https?|file):/.test(barred.get(iframe) ?? '');
}
