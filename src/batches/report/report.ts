import type { Language } from '../../wording/language.ts';
import type { InputFormat, Reported } from '../../workflows/rows.ts';

export interface Report {
  workflow: string;
  file: string;
  site: string;
  /** When it was written, in ISO form. */
  time: string;
  header: string[];
  origin: InputFormat;
  rows: Reported[];
  /** The batch was not run from a command line, so no command can go on with it. */
  withoutCommands?: boolean;
  /** Of the HTML page. By default it is English. */
  language?: Language;
}
