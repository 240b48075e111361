import type { DateOrder } from '../../values/cell-dates.ts';
import type { Parameter } from '../../workflows/rows.ts';

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export const DECIMAL_MARKS = ['point', 'comma'] as const;

export interface TableRequest {
  parameters: Record<string, Parameter>;
  /** A header or a parameter, as the user typed it. */
  key?: string | undefined;
  /** The header to read a parameter from. */
  columns?: Record<string, string> | undefined;
  dates?: DateOrder | undefined;
  decimal?: (typeof DECIMAL_MARKS)[number] | undefined;
  sheet?: string | undefined;
  /** Of a text file, by any name that the Encoding Standard has for it, such as `gbk` or `windows-1250`. */
  encoding?: string | undefined;
  /** Take the rows too that a filter or a person has hidden. */
  hiddenRows?: boolean | undefined;
}
