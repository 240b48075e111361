// A workbook stores numbers, dates and times alike. Its formats tell which is which.
import { format, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import { plainNumber } from '../../../values/numbers.ts';

export type NumberWriter = (stored: string) => string;

const DAYS_1900_TO_1904 = 1462;

/** The ids from 27 to 36 and from 50 to 58 are East Asian dates and times, which differ by language. */
export function builtInFormat(id: number): string {
  if (id === 32 || id === 33) return 'h:mm';
  if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return 'yyyy-mm-dd';
  return getFormatFromId(id) || 'General';
}

export function numberWriter(code: string, from1904: boolean): NumberWriter {
  if (!isValidFormat(code)) return general;
  const { type, isPercent } = getFormatInfo(code);
  if (/\[(h+|m+|s+)\]/i.test(code)) return (stored) => format('[h]:mm:ss', Number(stored));
  if (type === 'time') return (stored) => format('hh:mm:ss', Number(stored)).replace(/:00$/, '');
  if (type === 'date' || type === 'datetime')
    return (stored) =>
      format('yyyy-mm-dd hh:mm:ss', Number(stored) + (from1904 ? DAYS_1900_TO_1904 : 0)).replace(' 00:00:00', '');
  if (isPercent) return (stored) => `${general(String(Number(stored) * 100))}%`;
  // Zeros before a postcode or after a price are part of what was typed. A format that rounds is not.
  if (/^0+\.0+$/.test(code) && type === 'number')
    return (stored) => {
      const [exact, shown] = [general(stored), format(code, Number(stored))];
      return Number(shown) === Number(exact) && !exact.includes('E') ? shown : exact;
    };
  if (!isMask(code)) return general;
  return (stored) => (/^\d{1,15}$/.test(general(stored)) ? format(code, Number(stored)) : general(stored));
}

/** Such as 00000, 000-00-0000, (###) ###-#### or "INV-"0000. */
const isMask = (code: string) =>
  /00|#\\?-#/.test(code) && /^[0#\\()+\-/ ;]+$/.test(code.replace(/"[^"]*"|\[[^\]]*\]/g, ''));

/** A spreadsheet keeps 15 digits. The rest of a fraction is noise, and the rest of a whole number is lost. */
function general(stored: string): string {
  const value = Number(stored);
  if (!Number.isFinite(value)) return '#NUM!';
  if (Math.abs(value) < 1e15) return plainNumber(String(Number(value.toPrecision(15))));
  return Number.isSafeInteger(value) && value % 10 !== 0 ? String(value) : value.toExponential(5).toUpperCase();
}
