// The tests that cannot pass in the extension, each under the limit of Chrome's that is in the way.
const LIMITS = [];

export function limitOf({ fullName }) {
  return LIMITS.find(({ tests }) => tests.some((name) => fullName.includes(name)))?.reason;
}
