// Where `install-windows.js` puts the Node of Windows, and how Wine runs it.
import { fileURLToPath } from 'node:url';

const inCache = (path) => fileURLToPath(new URL(`../node_modules/.cache/windows/${path}`, import.meta.url));

export const NODE_FOLDER = inCache('node');
export const NODE_EXE = inCache('node/node.exe');
/** It is written last, so that an interrupted installation does not pass for a finished one. */
export const RECEIPT = inCache('installed');

export const WINE_ENV = {
  PATH: process.env.PATH,
  LANG: 'C.UTF-8',
  WINEPREFIX: inCache('wine'),
  WINEDEBUG: '-all',
  // Wine would offer to download Mono and Gecko, and add entries to the user's menus.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
};
