// The page's bundle gets only the meanings that it names: see scripts/page-scripts.js.
import type { Language } from '../language.ts';
import { arabic } from './ar.ts';
import { german } from './de.ts';
import { english } from './en.ts';
import { spanish } from './es.ts';
import { french } from './fr.ts';
import { hindi } from './hi.ts';
import { indonesian } from './id.ts';
import { italian } from './it.ts';
import { japanese } from './ja.ts';
import { korean } from './ko.ts';
import { dutch } from './nl.ts';
import { polish } from './pl.ts';
import { portuguese } from './pt.ts';
import { russian } from './ru.ts';
import { turkish } from './tr.ts';
import { simplifiedChinese } from './zh-Hans.ts';
import { traditionalChinese } from './zh-Hant.ts';

export const LANGUAGES: Language[] = [
  english,
  german,
  french,
  spanish,
  italian,
  portuguese,
  dutch,
  arabic,
  hindi,
  indonesian,
  japanese,
  korean,
  polish,
  russian,
  turkish,
  simplifiedChinese,
  traditionalChinese,
];
