import type { Parameter } from '../rows.ts';

export interface Wanted {
  parameters: Record<string, Parameter>;
  /** A header or a parameter, as the user typed it. */
  key?: string | undefined;
  /** The header to read a parameter from. */
  columns?: Record<string, string> | undefined;
  dates?: 'dmy' | 'mdy' | 'ymd' | undefined;
  decimal?: 'point' | 'comma' | undefined;
  sheet?: string | undefined;
}
