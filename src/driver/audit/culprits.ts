import type { Culprit } from '../../contracts/audit.ts';
import { showUrl } from '../../values/urls.ts';
import type { Frame, Page } from '../tab/page.ts';

/** An element that an audit names, with its ref. */
export interface Named {
  ref: string | undefined;
  role: string;
  name: string;
  /** As a snapshot shows it. */
  line: string;
  markup: string;
  /** The address of its document, if that is a frame's. */
  frame?: string | undefined;
}

export function named(page: Page, frame: Frame, { line, markup }: Culprit, url?: string): Named {
  return {
    ref: page.refs.of(frame.world, line),
    role: line.role,
    name: line.name,
    line: page.format(frame, line),
    markup,
    frame: frame.owner && url ? showUrl(url, page.tab.navigation.url) : undefined,
  };
}
