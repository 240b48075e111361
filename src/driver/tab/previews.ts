// The arguments of a console call as one text, from the previews that come with the event. The page is not asked.
import type { Protocol } from 'devtools-protocol';

type Value = Protocol.Runtime.RemoteObject;
type Preview = Protocol.Runtime.ObjectPreview;

const SPEAKS_FOR_ITSELF = /^(null|error|date|regexp|node)$/;

export function renderArguments(values: Value[]): string {
  const [first, ...rest] = values;
  if (first?.type !== 'string' || rest.length === 0) return values.map(render).join(' ');
  // V8 has converted the arguments of %s, %d, %i and %f already.
  const text = String(first.value).replace(/%([sdifoOc%])/g, (specifier, letter) => {
    if (letter === '%') return '%';
    const value = rest.shift();
    if (!value) return specifier;
    return letter === 'c' ? '' : render(value);
  });
  return [text, ...rest.map(render)].join(' ');
}

export function render({ type, subtype, value, description, preview }: Value): string {
  if (type === 'function') return description?.split('\n', 1)[0] ?? 'function';
  if (subtype === 'error') return withoutStack(description ?? '');
  return preview ? renderPreview(preview) : (description ?? String(value));
}

const withoutStack = (description: string) => description.split('\n    at ', 1)[0] as string;

function renderPreview({ type, subtype, description = '', properties, entries, overflow }: Preview): string {
  if (type === 'string') return `'${description}'`;
  if (type !== 'object' || SPEAKS_FOR_ITSELF.test(subtype ?? '')) return withoutStack(description);
  const isList = subtype === 'array' || subtype === 'typedarray';
  const parts =
    entries?.map(({ key, value }) => `${key ? `${renderPreview(key)} => ` : ''}${renderPreview(value)}`) ??
    properties.map((each) => `${isList && /^\d+$/.test(each.name) ? '' : `${each.name}: `}${renderProperty(each)}`);
  const inside = [...parts, ...(overflow ? ['…'] : [])].join(', ');
  const kind = /^(Object|Array\(\d+\))$/.test(description) ? '' : `${description} `;
  return isList ? `${kind}[${inside}]` : `${kind}{${inside}}`;
}

function renderProperty({ type, value = '', valuePreview }: Protocol.Runtime.PropertyPreview): string {
  if (valuePreview) return renderPreview(valuePreview);
  if (type === 'string') return `'${value}'`;
  return value === 'Object' ? '{…}' : withoutStack(value) || type;
}
