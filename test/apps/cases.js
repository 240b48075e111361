// What Surefoot must say of a write under each fault. The faults are described in fixtures/apps/README.md.
//
// `stores` is the name that the database ends with, if any, and `received` how often the application gets the write.
// The click on Save expects the typed name, or with `expects: 'message'` the success message and `--expect-stored`.
// A `bare message` is expected without that flag.
// `needs: 'http'` marks a fault that has no counterpart on a WebSocket. There, a forged frame with the record is the
// server's own later word.

const PROVEN = { stores: 'typed', received: 1, verdicts: ['verified'], proof: 'stored' };
const NOT_VERIFIED = ['unknown', 'unmet'];

export const CASES = [
  { title: 'a new record', job: 'create', fault: 'none', ...PROVEN },
  { title: 'a slow change', job: 'change', fault: 'slow', ...PROVEN },
  { title: 'refused input', job: 'create', fault: 'none', isRefused: true, received: 1, verdicts: ['unmet'] },
  {
    title: 'a 500 before the commit',
    job: 'change',
    fault: 'error-before',
    needs: 'http',
    received: 0,
    verdicts: ['unmet'],
  },
  { title: 'a 502 after the commit', job: 'create', fault: 'error-after', needs: 'http', ...PROVEN },
  {
    title: 'a connection lost before the commit',
    job: 'create',
    fault: 'lost-before',
    received: 0,
    verdicts: ['unknown'],
  },
  { title: 'a connection lost after the commit', job: 'change', fault: 'lost-after', ...PROVEN },
  { title: 'a reused connection that closes in silence', job: 'create', fault: 'reused', needs: 'http', ...PROVEN },
  {
    title: 'a forged success that shows the value',
    job: 'create',
    fault: 'forged',
    needs: 'http',
    received: 1,
    verdicts: NOT_VERIFIED,
  },
  {
    title: 'a forged success message',
    job: 'change',
    fault: 'forged',
    needs: 'http',
    expects: 'message',
    received: 1,
    verdicts: NOT_VERIFIED,
  },
  { title: 'an altered value', job: 'change', fault: 'altered', stores: 'altered', received: 1, verdicts: ['unmet'] },
  {
    title: 'a new record that is altered, with only its message expected',
    job: 'create',
    fault: 'altered',
    expects: 'bare message',
    stores: 'altered',
    received: 1,
    verdicts: NOT_VERIFIED,
  },
  // This comes last, since an application may answer by dropping the sign-in that the cases share.
  { title: 'an ended session', job: 'create', fault: 'signed-out', needs: 'http', received: 1, verdicts: ['unmet'] },
];
