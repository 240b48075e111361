// What happens to a save. The faults are described in fixtures/apps/README.md.

/** `needsHttp` marks a fault that has no counterpart on a WebSocket. */
const CASES = [
  { title: 'no fault', fault: 'none' },
  { title: 'a slow server', fault: 'slow' },
  { title: 'refused input', fault: 'none', isRefused: true },
  { title: 'a 500 before the commit', fault: 'error-before', needsHttp: true },
  { title: 'a 502 after the commit', fault: 'error-after', needsHttp: true },
  { title: 'a connection lost before the commit', fault: 'lost-before' },
  { title: 'a connection lost after the commit', fault: 'lost-after' },
  { title: 'a reused connection that closes', fault: 'reused', needsHttp: true },
  { title: 'a forged success', fault: 'forged', needsHttp: true },
  { title: 'an altered value', fault: 'altered' },
  { title: 'an ended session', fault: 'signed-out', needsHttp: true, needsSignIn: true },
];

export const casesOf = ({ app, signIn }) =>
  CASES.filter(({ needsHttp, needsSignIn }) => !(needsHttp && app.isWriteFrame) && !(needsSignIn && !signIn));
