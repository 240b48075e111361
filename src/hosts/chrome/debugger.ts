// A tab's DevTools session over `chrome.debugger`. It attaches at the first call, since Chrome shows a bar meanwhile.
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { Connection, type Transport } from '../connection.ts';

export const CANCELLED = 'you cancelled the debugging';
export const TAB_CLOSED = 'the tab was closed';

export function connectTo(tabId: number, onCancelled: () => void): Connection {
  let attaching: Promise<void> | undefined;
  let why = TAB_CLOSED;
  let receive: Parameters<Transport['listen']>[0];
  let end: () => void;

  const onEvent = ({ tabId: from, sessionId }: chrome.debugger.DebuggerSession, method: string, params?: object) => {
    if (from === tabId) receive({ sessionId, method, params });
  };
  const onDetach = ({ tabId: from }: chrome.debugger.Debuggee, reason: string) => {
    if (from !== tabId) return;
    if (reason === 'canceled_by_user') why = CANCELLED;
    close();
    if (why === CANCELLED) onCancelled();
  };
  const onRemoved = (id: number) => id === tabId && close();
  const close = () => {
    chrome.debugger.onEvent.removeListener(onEvent);
    chrome.debugger.onDetach.removeListener(onDetach);
    chrome.tabs.onRemoved.removeListener(onRemoved);
    if (attaching) unawaited(attaching.then(() => chrome.debugger.detach({ tabId })));
    end();
  };

  const transport: Transport = {
    send({ id, sessionId, method, params }) {
      attaching ??= chrome.debugger.attach({ tabId }, '1.3');
      attaching
        .then(() => chrome.debugger.sendCommand({ tabId, sessionId }, method, params as Record<string, unknown>))
        .then(
          (result) => receive({ id, sessionId, result: result ?? {} }),
          (error) => receive({ id, sessionId, error: { message: messageOf(error) } }),
        );
    },
    listen(onMessage, onClose) {
      [receive, end] = [onMessage, onClose];
      chrome.debugger.onEvent.addListener(onEvent);
      chrome.debugger.onDetach.addListener(onDetach);
      chrome.tabs.onRemoved.addListener(onRemoved);
    },
    close,
  };
  return new Connection(transport, () => new SurefootError('lost', why));
}
