// Tools in the form that all providers accept. A mounted server may describe its own in any dialect of JSON Schema,
// and one schema that a provider dislikes fails every request. What is left out here, the tool itself still checks.
import { isObject } from './json.ts';

type Schema = Record<string, unknown>;

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object'];
/** Gemini refuses most of these, so they become words. */
const HINTS = ['format', 'pattern', 'minimum', 'maximum', 'default'];
const MAX_DEPTH = 12;
/** References can multiply a short schema without end. */
const MAX_NODES = 2000;

/** A name that every provider takes. Different names stay different. */
export function wireName(name: string): string {
  if (/^[a-z_][\w-]{0,63}$/i.test(name)) return name;
  const hash = [...name].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) >>> 0, 0);
  return `${name
    .replace(/[^\w-]/g, '_')
    .replace(/^(?=[\d-])/, '_')
    .slice(0, 56)}_${hash.toString(36)}`;
}

/**
 * Leaves only `type`, `description`, `enum` of strings, `items`, `properties`, `required` and a bare `anyOf`. With
 * `marksOpen`, an object with free keys says so: the grammar that llama.cpp makes of a schema allows no others unasked.
 */
export function plainSchema(root: Schema, { marksOpen = false } = {}): Schema {
  let nodes = 0;
  const opening = (isOpen: boolean) => (marksOpen && isOpen ? { additionalProperties: true } : {});

  function plain(given: unknown, above: unknown[]): Schema {
    const { schema, sources } = resolve(given, root);
    const isTooDeep = ++nodes > MAX_NODES || above.length > MAX_DEPTH || sources.some((each) => above.includes(each));
    if (isTooDeep) return { type: typesOf(schema)[0] === 'object' ? 'object' : 'string' };
    const within = (child: unknown) => plain(child, [...above, sources.at(-1) ?? given]);

    const { anyOf, oneOf, ...shared } = schema;
    const branches = listOf(anyOf ?? oneOf).filter((branch) => isObject(branch) && branch.type !== 'null');
    const forms =
      branches.length > 0
        ? branches.map((branch) => within(merge([shared, branch as Schema]))).flatMap((form) => form.anyOf ?? form)
        : typesOf(schema).map((type) => ({
            ...ofType(type, schema, within),
            ...opening(type === 'object' && (namesFreeKeys(schema) || (above.length > 0 && isShapeless(schema)))),
          }));
    // Gemini takes nothing beside `anyOf`, so each form carries the description.
    return (forms.length === 1 ? forms[0] : { anyOf: forms }) as Schema;
  }

  // No provider takes a union at the top, so its forms share one object.
  const top = plain({ ...root, type: 'object' }, []);
  const whole: Schema = top.anyOf ? { ...merge(top.anyOf as Schema[]), required: undefined } : top;
  const { properties = {}, required } = whole;
  return { type: 'object', properties, ...(required ? { required } : {}), ...opening(namesFreeKeys(whole)) };
}

function namesFreeKeys({ additionalProperties, patternProperties }: Schema): boolean {
  return Boolean(additionalProperties || patternProperties);
}

/** A parameter like this takes any keys. A tool like this takes no parameters. */
function isShapeless({ properties, additionalProperties }: Schema): boolean {
  return additionalProperties !== false && Object.keys(properties ?? {}).length === 0;
}

function ofType(type: string, schema: Schema, within: (child: unknown) => Schema): Schema {
  const values = valuesOf(schema);
  const isEnum = type === 'string' && values.length > 0 && values.every((value) => value && typeof value === 'string');
  const description = [
    typeof schema.description === 'string' && schema.description,
    values.length > 0 && !isEnum && `(one of ${JSON.stringify(values)})`,
    ...HINTS.map((hint) => schema[hint] !== undefined && `(${hint}: ${JSON.stringify(schema[hint])})`),
  ]
    .filter(Boolean)
    .join(' ');
  const base = { type, ...(description && { description }), ...(isEnum && { enum: values }) };
  if (type === 'array') return { ...base, items: within([schema.items ?? schema.prefixItems].flat()[0]) };
  if (type !== 'object') return base;
  const entries = Object.entries(isObject(schema.properties) ? schema.properties : {});
  const required = [...new Set(listOf(schema.required))].filter((name) => entries.some(([key]) => key === name));
  const properties = Object.fromEntries(entries.map(([key, child]) => [key, within(child)]));
  return { ...base, properties, ...(required.length > 0 && { required }) };
}

/** Follows `$ref` within the document, never outside it, and folds `allOf` in. `sources` are the schemas referred to. */
function resolve(given: unknown, root: Schema, sources: unknown[] = []): { schema: Schema; sources: unknown[] } {
  if (!isObject(given)) return { schema: {}, sources };
  const { $ref, allOf, ...own } = given;
  const target = typeof $ref === 'string' && $ref.startsWith('#') ? pointTo($ref, root) : undefined;
  const isNew = target !== undefined && !sources.includes(target);
  if (isNew) sources.push(target);
  const bases = [...(isNew ? [target] : []), ...listOf(allOf)].map((base) => resolve(base, root, sources).schema);
  return { schema: merge([...bases, own]), sources };
}

function pointTo(pointer: string, root: Schema): unknown {
  const steps = pointer.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  return steps.slice(1).reduce<unknown>((node, step) => (node as Schema | undefined)?.[step], root);
}

function merge(schemas: Schema[]): Schema {
  const properties = schemas.map((schema) => schema.properties).filter(isObject);
  return Object.assign({}, ...schemas, {
    ...(properties.length > 0 && { properties: Object.assign({}, ...properties) }),
    required: schemas.flatMap((schema) => listOf(schema.required)),
  });
}

function typesOf(schema: Schema): string[] {
  const named = TYPES.filter((type) => [schema.type].flat().includes(type));
  if (named.length > 0) return named;
  if (schema.properties) return ['object'];
  if (schema.items) return ['array'];
  return [TYPES.find((type) => type === typeof valuesOf(schema)[0]) ?? 'string'];
}

function valuesOf(schema: Schema): unknown[] {
  return ('const' in schema ? [schema.const] : listOf(schema.enum)).filter((value) => value !== null);
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
