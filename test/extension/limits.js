// The tests that cannot pass in the extension, each under the limit of Chrome's that is in the way.
const LIMITS = [
  {
    reason: 'Chrome chooses the folder of a download and who may read it, and refuses Page.setDownloadBehavior',
    tests: ['download > writes over a file only if it is named', 'saves a HAR that only its owner can read'],
  },
  {
    reason: 'Chrome cannot hold a new tab for an extension, so its first request and script come before any setting',
    tests: [
      'settings reach frames and popups before their first script',
      'a rule holds in frames and popups',
      'and those of a tab that has closed',
    ],
  },
  {
    reason:
      'Chrome keeps an extension out of its PDF viewer, which a new tab shows before its answer can be made a download',
    tests: ['from a link to a new tab', 'from a blob in a new tab', 'text reads a PDF'],
  },
  {
    reason: 'Chrome closes the side panel with the last tab of its window',
    tests: ['the session goes on after its last tab is closed'],
  },
  {
    reason: 'an extension has no folder, to read a script, a mock or an upload from or to keep the audit log in',
    tests: [
      'the audit log has every call',
      'runs a file in utf',
      'gives a folder to an input',
      "a model's folder that holds",
      'eval ["--file","."]',
      'and serves a file',
      '"--file","missing.json"',
    ],
  },
  {
    reason: 'it is about the command line, which starts processes of its own',
    tests: ['eval - reads standard input', 'in an attached browser, ids stay the same'],
  },
];

export function limitOf({ fullName }) {
  return LIMITS.find(({ tests }) => tests.some((name) => fullName.includes(name)))?.reason;
}
