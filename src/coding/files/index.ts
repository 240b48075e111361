import { append, editLines, insertAfter, replace, replaceRegex } from './edit.ts';
import { diffTool, revert } from './history.ts';
import { languages } from './languages.ts';
import { protect } from './protect.ts';
import { readLines, readTool, stat } from './read.ts';
import { glob, grepTool } from './search.ts';
import { copy, mkdir, move, remove, write } from './write.ts';

export const FILE_TOOLS = [
  readTool,
  readLines,
  stat,
  glob,
  grepTool,
  languages,
  write,
  append,
  replace,
  replaceRegex,
  editLines,
  insertAfter,
  mkdir,
  copy,
  move,
  remove,
  diffTool,
  revert,
  protect,
];
