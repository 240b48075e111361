// Values that are secret whatever they are called.

export const JWT = /(?<![\w-])eyJ[\w-]{5,}\.[\w-]{5,}(?:\.[\w-]*){0,3}/g;

/** By their issuers' prefixes and lengths. A tenth of all numbers pass Luhn's check, barcodes and IMEIs among them. */
const ISSUED = /^(?:(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13}|36\d{12}|62\d{17})$/;
const DIGITS = /(?<![\w-])(?:\d{14,19}|\d{4}([ -])(?:\d{6}\1\d{4,5}|\d{4}\1\d{4}\1\d{4}))(?![\w-])/g;

function passesLuhn(digits: string): boolean {
  const weighed = [...digits].reverse().map((digit, at) => Number(digit) * (1 + (at % 2)));
  return weighed.reduce((sum, each) => sum + (each > 9 ? each - 9 : each), 0) % 10 === 0;
}

/** As they are written, with spaces or dashes. */
export function cardNumbersIn(text: string): string[] {
  return (text.match(DIGITS) ?? []).filter((written) => {
    const digits = written.replace(/\D/g, '');
    return ISSUED.test(digits) && passesLuhn(digits);
  });
}

/** A slug is words, and an id is a number. What a program drew at random is long, and mixes digits or capitals in. */
export function looksGenerated(text: string): boolean {
  const changes = text.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return text.length >= 16 && changes >= 3 && !/\s/.test(text);
}

/** For a value whose name says that it is a token. `?sid=1042` is as likely a shop's id. */
export const looksLikeToken = (text: string): boolean => looksGenerated(text) || /^(?=.*\d)\S{12,}$/.test(text);
