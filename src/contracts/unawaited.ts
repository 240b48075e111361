/** For a call whose only way to fail is that its target has gone, which the next call will find out. */
export function unawaited(call: Promise<unknown>): void {
  call.catch(() => undefined);
}
