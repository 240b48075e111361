// While a file is being asked for, one that Chrome would show in a tab is made a download. The page then stays, and the
// file is requested only once, even if it is the answer to a form.
import type { Protocol } from 'devtools-protocol';
import type { Paused } from './pauses.ts';

export const ANSWERS_TO_DOCUMENTS: Protocol.Fetch.RequestPattern = {
  resourceType: 'Document',
  requestStage: 'Response',
};

/** Returns nothing for a web page, a redirect or an error, which go on as they are. */
export function asAttachment({
  responseStatusCode,
  responseHeaders = [],
}: Paused): Omit<Protocol.Fetch.ContinueResponseRequest, 'requestId'> | undefined {
  const headerOf = (wanted: string) => responseHeaders.find(({ name }) => name.toLowerCase() === wanted);
  const [type, disposition] = [headerOf('content-type'), headerOf('content-disposition')];
  if (
    responseStatusCode !== 200 ||
    !type ||
    /html/i.test(type.value) ||
    /^\s*attachment/i.test(disposition?.value ?? '')
  )
    return undefined;
  const value = `attachment${disposition?.value.match(/;.*/)?.[0] ?? ''}`;
  return {
    responseCode: responseStatusCode,
    responseHeaders: [
      ...responseHeaders.filter((header) => header !== disposition),
      { name: 'Content-Disposition', value },
    ],
  };
}
