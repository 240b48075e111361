// Reading a client's settings, and putting one server into their text, so that comments and order stay.
import { type ParseError, parse as parseJson, printParseErrorCode } from 'jsonc-parser';
import { parse as parseToml, stringify as stringifyToml, TomlError } from 'smol-toml';
import { withMember } from '../json-edits.ts';

export type Table = Record<string, unknown>;

export interface Format {
  /** The text of a file with no settings. */
  blank: string;
  /** Throws an error that says where the mistake is. */
  parse(text: string): unknown;
  withServer(text: string, key: string, name: string, server: Table): string;
}

export const JSON_FORMAT: Format = {
  blank: '{}\n',
  parse(text) {
    const errors: ParseError[] = [];
    const value = parseJson(text, errors, { allowTrailingComma: true });
    const [first] = errors;
    if (!first) return value;
    const line = text.slice(0, first.offset).split('\n').length;
    throw new Error(`line ${line} is not JSON (${printParseErrorCode(first.error)})`);
  },
  withServer: (text, key, name, server) =>
    Object.entries(server).reduce((edited, [field, value]) => withMember(edited, [key, name, field], value), text),
};

export const TOML_FORMAT: Format = {
  blank: '',
  parse(text) {
    try {
      // Whole numbers are then told from others, and written back as they were.
      return parseToml(text, { integersAsBigInt: true });
    } catch (error) {
      throw error instanceof TomlError ? new Error(`line ${error.line} is not TOML`) : error;
    }
  },
  /** The server's tables are written anew at the end. The lines of comment among them stay where they are. */
  withServer(text, key, name, server) {
    const ourHeader = new RegExp(`^\\s*\\[\\s*["']?${key}["']?\\s*\\.\\s*["']?${name}["']?\\s*[.\\]]`);
    let isOurs = false;
    const kept = text.split(/(?<=\n)/).filter((line) => {
      if (/^\s*\[/.test(line)) isOurs = ourHeader.test(line);
      return !isOurs || /^\s*#/.test(line);
    });
    const newline = text.includes('\r\n') ? '\r\n' : '\n';
    const ours = stringifyToml({ [key]: { [name]: server } }, { numbersAsFloat: true }).replaceAll('\n', newline);
    return [kept.join('').trimEnd(), ours.trimEnd()].filter(Boolean).join(newline.repeat(2)) + newline;
  },
};
