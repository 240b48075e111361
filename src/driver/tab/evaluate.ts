import type { Protocol } from 'devtools-protocol';
import { advise, flag } from '../../contracts/advice.ts';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { quote } from '../../text/text.ts';
import type { Page } from './page.ts';

const objectGroup = 'surefoot-eval';

/** Runs a script in the page's own world. Its value comes back as JSON, or else as a description. */
export async function evaluate(page: Page, source: string): Promise<unknown> {
  const { session } = page.tab;
  const run = (expression: string) =>
    page.send('Runtime.evaluate', {
      expression,
      objectGroup,
      replMode: true,
      awaitPromise: true,
      timeout: page.deadline.reserving(200).left,
    });
  // A busy page would run the script whenever it got to it, long after the reply.
  await page.send('Runtime.evaluate', { expression: '0' });
  try {
    let answer = await run(source);
    // This error comes from compiling, so nothing has run yet.
    if (answer.exceptionDetails?.exception?.description?.startsWith('SyntaxError: Illegal return'))
      answer = await run(`(async () => {${source}\n})()`);
    const promiseObjectId = answer.result.subtype === 'promise' && !answer.exceptionDetails && answer.result.objectId;
    if (promiseObjectId) answer = await page.send('Runtime.awaitPromise', { promiseObjectId });
    if (!answer.exceptionDetails) return await plainValue(page, answer.result);
    const { exception, text } = answer.exceptionDetails;
    const message = String(exception?.description ?? exception?.value ?? text).split(/\n\s+at /)[0] ?? '';
    throw new SurefootError('failed', `the script threw ${quote(message, 500)}`, {
      next:
        answer.exceptionDetails.stackTrace || !message.startsWith('SyntaxError')
          ? 'Whatever it did before that stays done.'
          : 'Check its syntax and quoting.',
    });
  } catch (error) {
    if (!hasCode(error, 'timeout') && !(hasCode(error, 'failed') && /terminated|Internal error/.test(error.message)))
      throw error;
    throw new SurefootError('timeout', 'the script did not finish in time', {
      next: advise`Whatever it did stays done. Give it longer with ${flag('timeout')}.`,
    });
  } finally {
    unawaited(session.send('Runtime.releaseObjectGroup', { objectGroup }));
  }
}

async function plainValue(
  page: Page,
  { objectId, subtype, type, value, unserializableValue, description }: Protocol.Runtime.RemoteObject,
): Promise<unknown> {
  if (!objectId) return unserializableValue ?? value;
  if (type !== 'object' || (subtype && subtype !== 'array' && subtype !== 'proxy')) return description;
  try {
    const { result } = await page.send('Runtime.callFunctionOn', {
      objectId,
      functionDeclaration: 'function () { return this; }',
      returnByValue: true,
    });
    return result.value;
  } catch (error) {
    if (hasCode(error, 'failed')) return description;
    throw error;
  }
}
