/** `which` for which only the programs of a fake machine exist, whatever the real one has installed. */
export function withoutRealBrowsers({ default: which }) {
  const sync = (program, options) => {
    const found = [which.sync(program, options) ?? []].flat().filter((file) => file.includes('surefoot-install-'));
    return options.all ? found : (found[0] ?? null);
  };
  return { default: { sync } };
}
