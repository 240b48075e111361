/** A call as a door makes it. `how` has the fields of its authority beside its own. */
export function callOf(tool, input, { asker, yes, human, always, declined, approvedOn, ...rest }) {
  return { tool, input, authority: { asker, yes, human, always, declined, approvedOn }, browser: {}, ...rest };
}
