import { ENGINE_GLOBAL } from '../../contracts/engine.ts';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import type { Page } from '../tab/page.ts';
import { documentGone } from '../tab/world.ts';
import type { Scope } from './scope.ts';

const MAX_JSON_CHARS = 4_000_000;

/**
 * Calls a function in an isolated world, where the page's scripts can neither see it nor tamper with it. With `on`, it
 * runs in that frame, and gets any element as its first argument.
 */
export async function evaluateIsolated(page: Page, source: string, args: unknown[], on?: Scope): Promise<unknown> {
  const { world } = on?.frame ?? (await page.top());
  const given = [...(on?.node ? [`${ENGINE_GLOBAL}.element(${on.node})`] : []), `...${JSON.stringify(args)}`];
  // What is too long never leaves the page.
  const expression = `(async () => JSON.stringify(await (${source}\n)(${given}))?.slice(0, ${MAX_JSON_CHARS + 1}))()`;
  const timeout = page.deadline.reserving(200).left;
  const { result, exceptionDetails } = await page.tab
    .wait(() => world.evaluate(expression, timeout), page.deadline)
    .catch((error) => {
      if (!hasCode(error, 'failed') || !/terminated|Internal error/.test(error.message)) throw error;
      throw new SurefootError('timeout', 'a function did not finish in the page in time');
    });
  if (world.ended) throw documentGone();
  if (exceptionDetails) {
    const { exception, text } = exceptionDetails;
    const [why = ''] = String(exception?.description ?? exception?.value ?? text).split('\n');
    throw new SurefootError('failed', `a function threw ${quote(why, 300)} in the page`);
  }
  if (result.value?.length > MAX_JSON_CHARS)
    throw new SurefootError('failed', `a function gave more than ${MAX_JSON_CHARS} characters from the page`);
  return result.value && JSON.parse(result.value);
}
