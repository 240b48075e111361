// What we use of csv-parse, for the portable check alone: its own types would let all of Node's in.
interface Options {
  on_record(cells: string[], context: { empty_lines: number }): null;
  [option: string]: unknown;
}

export function parse(text: string, options: Options): unknown;
