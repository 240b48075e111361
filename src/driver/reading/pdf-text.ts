// The text of a PDF that a tab shows. Chrome's viewer lets nobody read it, so the file itself is read.
import { advise, command } from '../../contracts/advice.ts';
import { outOfTime } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { bytesOf } from '../../text/base64.ts';
import type { Frame, Page } from '../tab/page.ts';

const MAX_MB = 50;

export async function readPdf(page: Page, { engine }: Frame): Promise<string> {
  const refusal = (why: string) =>
    new SurefootError('refused', `the text of this PDF cannot be read: ${why}`, {
      next: advise`Use ${command('screenshot')}, or ${command('download')} on its link.`,
    });
  const { browser } = page.tabs;
  if (!browser.pagesOfPdf) throw refusal('the side panel has no reader for it');
  if (page.tab.navigation.method !== 'GET') throw refusal('it is the answer to a form, which would be sent again');
  const file = await engine.readDocument(MAX_MB * 2 ** 20);
  if ('problem' in file)
    throw refusal(
      file.problem === 'too-large' ? `it has more than ${MAX_MB} MB` : 'its address does not give it again',
    );
  const reading = browser.pagesOfPdf(bytesOf(file.base64), () => page.deadline.passed).catch(() => undefined);
  const pages = await page.deadline.race(reading, outOfTime);
  if (!pages) throw refusal('it is damaged, or needs a password');
  if (pages.every((text) => !text.trim())) throw refusal('it has only pictures');
  return pages.map((text, at) => (pages.length > 1 ? `## Page ${at + 1}\n\n${text}` : text)).join('\n\n');
}
