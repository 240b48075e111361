// A page as Markdown, stitched together from its frames.
import { FRAME_MARK, MAX_DOCUMENT_CHARS } from '../../contracts/reading.ts';
import type { Target } from '../../contracts/target.ts';
import type { Page } from '../tab/page.ts';
import { readPdf } from './pdf-text.ts';
import { type Scope, visibleScopeOf } from './scope.ts';

export interface PageText {
  text: string;
  /** Something around the main content was left out. */
  trimmed: boolean;
  /** How many frames did not answer. */
  silent: number;
}

export function readText(page: Page, target: Target | undefined): Promise<PageText> {
  return page.retry(async () => {
    const top = await page.top();
    if ((await top.engine.about()).type === 'application/pdf')
      return { text: await readPdf(page, top), trimmed: false, silent: 0 };
    const root = await visibleScopeOf(page, target);
    const reading = { trimmed: false, silent: 0 };
    let chars = 0;
    const read = async ({ frame, node }: Scope): Promise<string> => {
      const [answer] = await page.ask([frame], ({ engine }) => engine.markdown(node, !target), root.frame.world);
      if (!answer) reading.silent++;
      const { text = '', trimmed = false } = answer?.[1] ?? {};
      reading.trimmed ||= trimmed;
      chars += text.length;
      let whole = '';
      for (const [at, part] of text.split(FRAME_MARK).entries()) {
        const child = at % 2 === 1 && chars <= MAX_DOCUMENT_CHARS && frame.children.get(Number(part));
        if (child === undefined) reading.silent++;
        if (at % 2 === 0) whole += whole.endsWith('\n\n') ? part.replace(/^\n+/, '') : part;
        else if (child) whole += await read({ frame: child });
      }
      return whole.trim();
    };
    const text = await read(root);
    return { ...reading, text };
  });
}
