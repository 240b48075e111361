// What the protocol does not tell of a document's WebMCP tools.
import type { WebMcpAddOn } from '../../contracts/webmcp.ts';
import { engine, queryAll } from './add-on.ts';

interface RegisteredTool {
  name: string;
  description: string;
  inputSchema?: unknown;
  annotations?: { readOnlyHint?: boolean; consequentialHint?: boolean };
  window: Window;
}

const modelContext = (): { getTools?(): Promise<RegisteredTool[]> } | undefined =>
  Reflect.get(Document.prototype, 'modelContext', document);

Object.assign(engine, {
  hasModelContext: () => modelContext() !== undefined,

  async declaredTools() {
    // A frame that may not offer tools may not list any either.
    const tools = await modelContext()
      ?.getTools?.()
      .catch(() => undefined);
    return (tools ?? [])
      .filter((tool) => tool.window === window)
      .map(({ name, description, inputSchema, annotations }) => ({
        name,
        description,
        inputSchema: typeof inputSchema === 'string' ? JSON.parse(inputSchema) : inputSchema,
        annotations: { readOnly: annotations?.readOnlyHint, consequential: annotations?.consequentialHint },
      }));
  },

  toolForm(name) {
    const form = queryAll('form[toolname]').find((each) => each.getAttribute('toolname') === name);
    if (!form) return undefined;
    const fields = (queryAll('input, button') as HTMLInputElement[]).filter((field) => field.form === form);
    return {
      node: engine.nodeOf(fields.find(({ type }) => type === 'submit') ?? form),
      submits: form.hasAttribute('toolautosubmit'),
      passwords: fields.filter(({ type }) => type === 'password').map((field) => field.name),
    };
  },
} satisfies WebMcpAddOn);
