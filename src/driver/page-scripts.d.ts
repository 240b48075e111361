/** `src/page/NAME.ts`, bundled into one script. See scripts/page-scripts.js. */
declare module 'page-script:*' {
  const source: string;
  export default source;
}
