// Finds the WebMCP tools that a tab's documents offer.
import source from 'page-script:add-ons/webmcp';
import type { Protocol } from 'devtools-protocol';
import { advise, command, flag } from '../../contracts/advice.ts';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import type { DeclaredTool, ToolForm, WebMcpAddOn } from '../../contracts/webmcp.ts';
import { assertOpen } from '../locator/locator.ts';
import { withAddOn } from '../tab/add-ons.ts';
import type { Frame, Page } from '../tab/page.ts';

export interface Offer extends DeclaredTool {
  /** Newer browsers give each registration an id. */
  toolId?: string;
  frame: Frame;
  /** The address of its document. */
  url: string;
  form: ToolForm | undefined;
}

const MAX_TOOLS_PER_FRAME = 500;

/** The page's own come first. Throws if the browser gives the page no way to offer any. */
export async function offersOf(page: Page): Promise<Offer[]> {
  assertOpen(page);
  const frames = await page.look();
  const offers = (await page.ask(frames, (frame) => offersIn(page, frame))).flatMap(([, each]) => each);
  const top = await withAddOn<WebMcpAddOn>(page, frames[0], source);
  if (offers.length > 0 || (await top.hasModelContext())) return offers;
  throw new SurefootError('refused', 'WebMCP is not on for this page', {
    details: ['It needs https or localhost, and a browser that has it turned on.'],
    next: page.tabs.browser.borrowed
      ? 'The user can turn it on at chrome://flags/#enable-webmcp-testing.'
      : advise`The user can run ${command('stop')}, and start the session with ${flag('webmcp')}.`,
  });
}

async function offersIn(page: Page, frame: Frame): Promise<Offer[]> {
  const addOn = await withAddOn<WebMcpAddOn>(page, frame, source);
  const { url } = await frame.engine.about();
  // The protocol lists the tools of a renderer's outermost frame, and not those of the frames inside it.
  const isOutermost = frame.renderer !== frame.owner?.frame.renderer;
  const tools = isOutermost ? await announcedIn(page, frame) : await addOn.declaredTools();
  return Promise.all(
    tools
      .slice(0, MAX_TOOLS_PER_FRAME)
      .map(async (tool) => ({ ...tool, frame, url, form: await addOn.toolForm(tool.name) })),
  );
}

/** Turning the domain on announces every tool, before the call is answered, however often that is done. */
async function announcedIn({ tab, deadline }: Page, { id = tab.id, renderer }: Frame): Promise<DeclaredTool[]> {
  const tools = new Map<string, Protocol.WebMCP.Tool>();
  const stop = renderer.session.on('WebMCP.toolsAdded', (added) => {
    for (const tool of added.tools) if (tool.frameId === id) tools.set(tool.name, tool);
  });
  try {
    await tab.wait(() => renderer.session.send('WebMCP.enable'), deadline);
  } catch (error) {
    // An older browser has no such domain.
    if (!hasCode(error, 'failed')) throw error;
  } finally {
    stop();
  }
  return [...tools.values()];
}
