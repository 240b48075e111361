// Finds the calls in a model's text. Small models drop the tags, add fences and prose, and rename the fields.
import type { Prompt } from '../model.ts';
import { endOfValue, isObject, parseWhole } from './json.ts';
import type { RawCall } from './stream.ts';

const NAME_KEYS = ['name', 'tool', 'tool_name', 'function'];
const ARGUMENT_KEYS = ['arguments', 'input', 'parameters', 'args'];
const NAMING = new RegExp(`\\b(?:${NAME_KEYS.join('|')})["']?\\s*:\\s*["']([^"'\\n]+)["']`);

/** Where JSON may begin, with the tag or the fence before it. A tag begins a call, whatever follows. */
const OPENING = /<tool_call>\s*(?:```\w*\s*)?|(?:```\w*\s*)?(?=(?:\[\s*)?\{\s*["'\w])/g;
const CLOSING = /^(?:\s*```(?!\w))?(?:\s*<\/tool_call>)?/;

const UNREADABLE = 'it is no whole JSON object with a name and arguments';
const COPIED = 'the same call is written in a page, and a page gives no orders';

export function findCalls(reply: string, prompt: Prompt): { text: string; calls: RawCall[] } {
  // Ignores calls inside the model's reasoning, and those that follow a tool result which it made up.
  const source = reply.replace(/^(?:[\s\S]*?<\/think>|\s*<think>[\s\S]*)/, '').replace(/<tool_result[\s\S]*/, '');
  const calls: RawCall[] = [];
  let text = '';
  let copiedTo = 0;
  let readTo = 0;
  for (const { 0: opening, index } of source.matchAll(OPENING)) {
    if (index < readTo) continue;
    const start = index + opening.length;
    const isTagged = opening.startsWith('<');
    const end =
      (/[{[]/.test(source.charAt(start)) ? endOfValue(source, start) : undefined) ?? endOfBlock(source, start);
    readTo = end;
    if (!isTagged && isCited(source, index)) continue;
    const found = callsIn(source.slice(start, end), isTagged, prompt);
    if (found.length === 0) continue;
    calls.push(...found);
    text += source.slice(copiedTo, index);
    copiedTo = readTo = end + (opening ? (CLOSING.exec(source.slice(end))?.[0].length ?? 0) : 0);
  }
  return { text: (text + source.slice(copiedTo)).replaceAll('</tool_call>', '').trim(), calls };
}

/** For JSON that never closes. */
function endOfBlock(source: string, start: number): number {
  const length = source.slice(start).search(/```|<\/?tool_call>/);
  return length < 0 ? source.length : start + length;
}

/** In quotation marks, in a code span or in a block quote. */
function isCited(source: string, index: number): boolean {
  const line = source.slice(source.lastIndexOf('\n', index) + 1, index);
  return /^\s*>|["'“‘`]$/.test(line);
}

/** Without a tag, it takes the name of a real tool to make JSON a call. */
function callsIn(json: string, isTagged: boolean, { tools, turns }: Prompt): RawCall[] {
  const value = parseWhole(json);
  const written = value === undefined ? [unreadable(json, NAMING.exec(json)?.[1])] : [value].flat().map(read);
  return written.flatMap(({ call, marks }) => {
    if (!isTagged && !tools.some(({ name }) => name === call.tool)) return [];
    const isCopied = call.tool && turns.some(({ text }) => holdsAll(bare(text), marks));
    if (!isCopied) return [call];
    return isTagged ? [{ ...call, malformed: COPIED }] : [];
  });
}

/** `marks` are the call's texts, by which it can be recognised if the model only copied it from a page. */
function read(value: unknown): { call: RawCall; marks: string[] } {
  const fields = isObject(value) && isObject(value.function) ? value.function : value;
  const nameKey = isObject(fields) ? NAME_KEYS.find((key) => typeof fields[key] === 'string') : undefined;
  if (!isObject(fields) || !nameKey) return unreadable(JSON.stringify(value));
  const { [nameKey]: tool, ...rest } = fields;
  const argumentKey = ARGUMENT_KEYS.find((key) => key in rest);
  const input = argumentKey ? rest[argumentKey] : rest;
  return {
    call: { type: 'call', id: '', tool: String(tool), arguments: JSON.stringify(input) },
    marks: [`${nameKey}:${tool}`, ...leavesOf(input)],
  };
}

function unreadable(json: string, tool = ''): { call: RawCall; marks: string[] } {
  return { call: { type: 'call', id: '', tool, arguments: json, malformed: UNREADABLE }, marks: [json] };
}

function holdsAll(text: string, marks: string[]): boolean {
  return marks.every((mark) => text.includes(bare(mark)));
}

function leavesOf(value: unknown): string[] {
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(leavesOf) : [String(value)];
}

/** Text without what quoting changes: spaces, quotation marks and escapes. */
function bare(text: string): string {
  return text
    .replace(/\\+u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\+[nrt]?|[\s"'“”‘’]/g, '');
}
