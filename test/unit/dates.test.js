import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatIn, parseDate, showsDate, splitRange, writeDate } from '../../src/values/dates.ts';
import { isoOf } from '../../src/values/days.ts';
import { parseTime } from '../../src/values/times.ts';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 314, numRuns: 150 });
const dates = fc.date({ min: new Date('1900-01-01'), max: new Date('2099-12-31'), noInvalidDate: true });
const dayOf = (date) => ({ year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() });
const formats = fc.constantFrom('DD/MM/YYYY', 'MM/DD/YYYY', 'YYYY-MM-DD', 'dd.mm.yyyy').map(formatIn);

describe('parseDate', () => {
  test.each(['2031-03-14', '14/03/2031', '3/14/2031', '2031年3月14日', 'Fri, Mar 14th 2031', '14. März 2031'])(
    'reads %s',
    (text) => expect(parseDate(text)).toEqual({ year: 2031, month: 3, day: 14 }),
  );

  test.each(['', 'soon', '2031-02-29', '2031-13-01', '31/04/2031', 'March 2031'])('refuses %j', (text) => {
    expect(parseDate(text)).toBeUndefined();
  });

  test('never guesses the order of day and month', () => {
    holds(dates.map(dayOf), (day) => {
      const isAmbiguous = day.day <= 12 && day.day !== day.month;
      expect(parseDate(`${day.day}/${day.month}/${day.year}`)).toEqual(isAmbiguous ? 'ambiguous' : day);
    });
  });

  test('reads back what writeDate and isoOf write', () => {
    holds(dates, formats, (date, format) => {
      expect(parseDate(writeDate(dayOf(date), format), format)).toEqual(dayOf(date));
      expect(isoOf(dayOf(date))).toBe(date.toISOString().slice(0, 10));
    });
  });

  test.each(['en-US', 'en-GB', 'de', 'fr', 'es', 'zh-CN'])('reads a long date in %s', (language) => {
    const format = new Intl.DateTimeFormat(language, { dateStyle: 'long', timeZone: 'UTC' });
    holds(dates, (date) => {
      expect(parseDate(format.format(date))).toEqual(dayOf(date));
    });
  });
});

describe('showsDate', () => {
  test('accepts the date and no other', () => {
    holds(dates.map(dayOf), dates.map(dayOf), formats, (a, b, format) => {
      expect(showsDate(writeDate(a, format), a, format)).toBe(true);
      expect(showsDate(writeDate(a, format), b, format)).toBe(isoOf(a) === isoOf(b));
    });
  });

  test.each([
    ['03/04/2031', '2031-04-03', '', true],
    ['03/04/31', '2031-03-04', '', true],
    ['03/04/2031', '2031-03-04', 'DD/MM/YYYY', false],
    ['03/04/1931', '2031-03-04', '', false],
    ['03/04/2031', '2031-03-03', '', false],
  ])('%s for %s in format %j: %s', (text, iso, pattern, shows) => {
    expect(showsDate(text, parseDate(iso), formatIn(pattern))).toBe(shows);
  });
});

test.each([
  ['Date (dd.mm.yyyy)', { order: ['day', 'month', 'year'], separator: '.' }],
  ['12/25/2031', { order: ['month', 'day', 'year'], separator: '/' }],
  ['03/04/2031', undefined],
  ['Pick a day', undefined],
])('formatIn reads %s', (text, format) => expect(formatIn(text)).toEqual(format));

test.each([' to ', '..', ' – ', ' - '])('splitRange splits at %j, and not inside a date', (mark) => {
  expect(splitRange(`2031-03-14${mark}2031-03-20`)).toEqual(['2031-03-14', '2031-03-20']);
});

describe('parseTime', () => {
  test('reads both clocks', () => {
    holds(fc.nat(23), fc.nat(59), (hour, minute) => {
      const minutes = String(minute).padStart(2, '0');
      for (const text of [
        `2031-03-14T${hour}:${minutes}`,
        `${hour % 12 || 12}:${minutes} ${hour < 12 ? 'AM' : 'p.m.'}`,
      ])
        expect(parseTime(text)).toEqual({ hour, minute, second: 0 });
    });
  });

  test.each(['24:00', '10:60', '10:30:75', '15:00 am', 'noon'])('refuses %s', (text) => {
    expect(parseTime(text)).toBeUndefined();
  });
});
