// Which browser a session is to have, as a caller says it.
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../contracts/text.ts';
import type { Flag } from '../../tools/tool.ts';

/** Each field has the name of its flag. What is left out means: whatever the session has, or else the default. */
export interface BrowserChoice {
  cdp?: string | undefined;
  headed?: boolean | undefined;
}

export const BROWSER_FLAGS: Flag[] = [
  { name: 'cdp', operands: ['PORT|WS_URL|auto'], help: 'attach to a running Chrome instead of starting one' },
  { name: 'headed', operands: [], help: 'start the browser with a window' },
];

/** Throws a usage error for a choice that no machine could satisfy. */
export function checkChoice({ cdp }: BrowserChoice): void {
  const isPort = /^\d{1,5}$/.test(cdp ?? '') && Number(cdp) > 0 && Number(cdp) < 65_536;
  if (cdp !== undefined && cdp !== 'auto' && !isPort && !(/^(wss?|http):\/\//.test(cdp) && URL.canParse(cdp))) {
    throw new SurefootError('usage', `--cdp cannot use ${quote(cdp, 80)}`, {
      next: 'Give a port such as 9222, a ws:// address, or auto.',
    });
  }
}
