// A day of the calendar, and its ISO form.

export interface Day {
  year: number;
  month: number;
  day: number;
}

export function validDay(year: number, month: number, day: number): Day | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  return year >= 1000 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day
    ? { year, month, day }
    : undefined;
}

export function isoOf({ year, month, day }: Day): string {
  return [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
}

/** `Date` takes the 31st of February for a day in March. */
export const isDate = (value: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(value) && new Date(value).toJSON()?.startsWith(value) === true;

/** A time on the clock, in no zone: `2031-03-14T09:30`, with seconds where they are not zero. */
export const isDateTime = (value: string): boolean =>
  /^.{10}T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/.test(value) && isDate(value.slice(0, 10));
