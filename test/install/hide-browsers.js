/** `node:fs` in which only the programs of a fake machine exist, whatever the real one has installed. */
export function withoutRealBrowsers(fs) {
  const statSync = (file, options) => (file.includes('surefoot-install-') ? fs.statSync(file, options) : undefined);
  return { ...fs, statSync };
}
