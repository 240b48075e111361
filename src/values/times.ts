// The time of day, as people write it.

interface Time {
  hour: number;
  minute: number;
  second: number;
}

export interface WrittenTime {
  /** As `09:30` or `09:30:15`. Missing if no clock shows it. */
  clock: string | undefined;
  hasZone: boolean;
}

const LEAD = /(?:(?<=\d)T|(?:,| -)? (?:(?:at|um|à|às|a las|alle|om|klo?\.?) )?|(?<=日))/;
const HALF_BEFORE = /(?<before>上午|下午|午前|午後|오전|오후|[ap]m)? ?/;
const DIGITS =
  /(?<hour>\d\d?)(?:(?:[:.時时]| ?h ?)(?<minute>\d\d)(?:分| min)?(?:(?:[:.]|(?<=分)|(?<=min) )(?<second>\d\d)(?:秒| s)?(?:[.,]\d+)?)?|(?= ?(?:[ap]\.? ?m|h|uhr))|[時时])/;
const HALF_AFTER = /(?: ?(?:(?<after>[ap])\.? ?m\.?|uhr|h))?/;
const ZONE = / ?(?<zone>Z|(?:UTC|GMT)(?:[+-]\d\d?(?::?\d\d)?)?|[+-]\d\d(?::?\d\d)?|[A-Z]{1,3}[SDE]T)?$/;
const TIME = new RegExp([LEAD, HALF_BEFORE, DIGITS, HALF_AFTER, ZONE].map(({ source }) => source).join(''), 'i');

/** Parts a text into its day and its time. A fraction of a second is dropped. */
export function splitTime(text: string): { day: string; time?: WrittenTime } {
  const match = TIME.exec(text);
  if (!match?.groups) return { day: text };
  const { before, after, minute = '00', second = '00', zone } = match.groups;
  const time = validTime(Number(match.groups.hour), Number(minute), Number(second), before ?? after);
  const clock = time && `${String(time.hour).padStart(2, '0')}:${minute}${second === '00' ? '' : `:${second}`}`;
  return { day: text.slice(0, match.index), time: { clock, hasZone: zone !== undefined } };
}

/** The time at the end of a value for a field, which has a colon and no zone. */
export function parseTime(text: string): Time | undefined {
  const [, hour, minute, second = '0', half] =
    /(?:^|[T\s])(\d{1,2}):(\d\d)(?::(\d\d))?\s*(?:([ap])\.?m\.?)?$/i.exec(text.trim()) ?? [];
  return hour ? validTime(Number(hour), Number(minute), Number(second), half) : undefined;
}

/** `half` is the word for morning or afternoon, on a clock of twelve hours. */
function validTime(hour: number, minute: number, second: number, half: string | undefined): Time | undefined {
  if (hour > (half ? 12 : 23) || minute > 59 || second > 59) return undefined;
  return { hour: half ? (hour % 12) + (/p|下|後|후/i.test(half) ? 12 : 0) : hour, minute, second };
}
