// All that Surefoot and a plugin know of each other, in format 1. A plugin carries a copy, and so depends on nothing.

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
  call(tool: string, input?: object): Promise<Reply>;
}

/** A tool's reply. `exit` is 0 if it worked, and `data` is what `--json` prints. */
export interface Reply {
  exit: number;
  lines: string[];
  data: Record<string, unknown>;
  /** A document, such as a page's text. */
  body?: string;
}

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
