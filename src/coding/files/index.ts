import { append, editLines, insertAfter, replace, replaceRegex } from './edit.ts';
import { diff, revert } from './history.ts';
import { languages } from './languages.ts';
import { protect } from './protect.ts';
import { read, readLines, stat } from './read.ts';
import { glob, grep } from './search.ts';
import { copy, mkdir, move, remove, write } from './write.ts';

export const FILE_TOOLS = [
  read,
  readLines,
  stat,
  glob,
  grep,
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
  diff,
  revert,
  protect,
];
