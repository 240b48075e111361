// The types of the plugin API, format 1. Each plugin carries a copy of this file, and so needs no dependency.

/** The default export of a plugin's entry. */
export interface Plugin {
  tools?: Tool[];
  adapters?: Adapter[];
  providers?: Provider[];
}

export interface Tool<Input = unknown> {
  /** Such as `weather_forecast`: a lower-case domain, an underscore and a method. */
  id: string;
  /** For a model: what it is for, and when not to use it. */
  description: string;
  /** JSON Schema. The input has been checked against it, and has its defaults, when `run` gets it. */
  parameters: { type: 'object'; [keyword: string]: unknown };
  /** A `read` tool can call only tools that read. A model needs approval to call a `dangerous` one. */
  risk: 'read' | 'act' | 'dangerous';
  /** The time that a call gets if its caller names none. By default, 10 seconds. */
  timeoutMs?: number;
  run(input: Input, context: Context): Answer | Promise<Answer>;
}

/** The same facts twice: `lines` for a reader, and `data`, which must be JSON, for a program. */
export interface Answer {
  /** By default, true. */
  ok?: boolean;
  lines: string[];
  data?: unknown;
}

export interface PageReader {
  /**
   * Runs a function in the current page, apart from the page's own scripts. It is sent as text, so it can use nothing
   * from around it. Its arguments and its value are JSON. It must change nothing, since it gets no verdict.
   */
  read<Args extends unknown[], Value>(inPage: (...args: Args) => Value, ...args: Args): Promise<Awaited<Value>>;
}

export interface Context extends PageReader {
  /**
   * Calls any tool, as whoever called this one. Calls run one after another. One that needs approval is answered once
   * that has been given, and else never.
   */
  call<Id extends string>(tool: Id, ...input: InputOf<Id>): Promise<Reply<DataOf<Id>>>;
}

/** A tool's reply. `exit` is 0 if it worked, and `data` is what `--json` prints. A call that fails may lack any of it. */
export interface Reply<Data = unknown> {
  exit: number;
  lines: string[];
  data: Partial<Data> & Record<string, unknown>;
  /** A document, such as a page's text. */
  body?: string;
}

/** The types of the tools that plugins call most. Any other tool takes an object: `surefoot help TOOL_ID` has its fields. */
export interface Calls {
  page_act: {
    input: { actions: Action[] };
    /** Of the last action that ran. */
    data: { verdict: Verdict; summary: string; changes: string[]; problems: string[] };
  };
  page_read: {
    input: { on?: string; all?: boolean; find?: string };
    /** With `find` there is only `found`. */
    data: { url: string; snapshot: string[]; found: string[] };
  };
  page_text: {
    input: { on?: string; offset?: number; output?: string };
    data: { url: string; text: string; nextOffset: number };
  };
  page_extract: {
    input: {
      on?: string;
      format?: 'json' | 'csv';
      all?: boolean;
      next?: string;
      maxPages?: number;
      offset?: number;
      output?: string;
    };
    data: { rows: Record<string, unknown>[]; columns: string[]; complete: boolean; nextOffset: number };
  };
  page_wait: {
    input: { on?: string; text?: string; url?: string; hidden?: boolean; present?: boolean; absent?: boolean };
    data: { found: string[] };
  };
  page_eval: { input: { script: string }; data: { value: unknown } };
}

/** `timeout` is in seconds. */
type InputOf<Id> = Id extends 'page_act' | 'page_wait' | 'page_eval'
  ? [input: Calls[Id]['input'] & { timeout?: number }]
  : [input?: Id extends keyof Calls ? Calls[Id]['input'] & { timeout?: number } : object];
type DataOf<Id> = Id extends keyof Calls ? Calls[Id]['data'] : unknown;

export type Verdict = 'verified' | 'changed' | 'no-change' | 'unmet' | 'blocked' | 'unknown';

type OneOrMore<T> = T | T[];

/** What must be true once the page has settled. */
export interface Expect {
  text?: OneOrMore<string>;
  noText?: OneOrMore<string>;
  url?: OneOrMore<string>;
  element?: OneOrMore<string>;
  noElement?: OneOrMore<string>;
  state?: OneOrMore<{ on: string; is: string }>;
  value?: OneOrMore<{ on: string; is: string | number }>;
  count?: OneOrMore<{ on: string; is: string | number }>;
  /** Only a write that the server shows afterwards is `verified`. */
  stored?: boolean;
}

/** `at` is an offset in the target, as `X,Y`, and `with` the keys that are held. */
type Pointing = { at?: string; with?: OneOrMore<string> };

/** `on` and `to` are targets: `@e12`, CSS, XPath, `text=…`, `label=…`, `role=button[name="Save"]` or a point, `X,Y`. */
export type Action = { expect?: Expect; lookAt?: string; dryRun?: boolean } & (
  | { do: 'open'; value: string; newTab?: boolean }
  | { do: 'back' | 'forward' | 'reload' }
  | ({ do: 'click'; on: string; right?: boolean; hold?: string; times?: number } & Pointing)
  | ({ do: 'dblclick' | 'hover'; on: string } & Pointing)
  | { do: 'check' | 'uncheck'; on: string }
  | ({ do: 'drag'; on: string; to?: string; by?: string; via?: OneOrMore<string>; hold?: string } & Pointing)
  | ({ do: 'scroll'; on?: string; value?: string | number } & Pointing)
  | { do: 'fill'; on: string; value: string | number; submit?: boolean }
  /** `secret` is the name of a stored one. */
  | { do: 'fill'; on: string; secret: string; submit?: boolean }
  | { do: 'type' | 'paste'; on: string; value: string }
  | { do: 'select-text'; on: string; value?: string }
  | { do: 'press'; on?: string; value: string }
  | { do: 'select' | 'upload'; on: string; value: OneOrMore<string> }
  | { do: 'download'; on: string; value?: string }
  /** `value` is a name, and perhaps a pattern whose `*` stands for the part to take. */
  | { do: 'read'; on?: string; value: string | [string, string]; address?: boolean }
  | { do: 'dialog'; value: 'accept' | 'dismiss' | ['accept', string] }
);

/** A way for `fill` and `select` to give a value to a control. `Control` is the DOM's `Element`, or a kind of it. */
export interface Adapter<Control = unknown> {
  name: string;
  /** It is asked before Surefoot's own adapters, so it must fit only the controls that it knows. */
  fits(traits: Traits, verb: 'fill' | 'select', values: string[]): boolean;
  /** Sends the input. It is not called for a control that holds the values already. */
  set(field: Field<Control>, values: string[]): Promise<void>;
  /** What the control holds. It runs in the page, as `read` does, and the action is verified if it gives the values. */
  readBack(control: Control): string | string[];
}

export interface Traits {
  /** In lower case. */
  tag: string;
  /** An input's type, else ''. */
  type: string;
  role: string;
  /** Its name, id and classes and those of its wrappers, in lower case. */
  markup: string;
  placeholder: string;
  multiple: boolean;
  readOnly: boolean;
}

export interface Field<Control = unknown> {
  traits: Traits;
  /** Clicks the control, or a target such as `text="May"`: the one inside it, or else the one in the page. */
  click(target?: string): Promise<void>;
  /** A key or a chord, such as `Enter` or `Control+a`. Keys go to the control, unless a click has moved the focus. */
  press(key: string): Promise<void>;
  type(text: string): Promise<void>;
  /** As a tool's `read`, with the control as the first argument. */
  read<Args extends unknown[], Value>(
    inPage: (control: Control, ...args: Args) => Value,
    ...args: Args
  ): Promise<Awaited<Value>>;
}

/** Adds lines to what Surefoot's own agent is told before each step. */
export interface Provider {
  name: string;
  provide(situation: { task: string; url: string }, page: PageReader): string[] | Promise<string[]>;
}
