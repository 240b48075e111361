// From a tool's parameters to its spelling on the command line.
import { z } from 'zod';
import type { Command, Flag } from './tool.ts';

export const kebab = (key: string) => key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/**
 * `usage` is the command's words and operands, as in `cookie set NAME VALUE`. A parameter's label is its key in
 * capitals, unless `labels` gives another. One whose label is in `usage` is that operand, a literal is implied, and
 * any other is a flag, with its description as help.
 */
export function spell<Shape extends Record<string, z.ZodType>>(
  parameters: z.ZodObject<Shape, z.core.$ZodObjectConfig>,
  usage: string,
  help: string,
  labels: { [Key in keyof Shape]?: string } = {},
): Command {
  const words = usage.split(' ');
  const operands = words.filter((word) => /[A-Z]/.test(word));
  const fields = Object.entries(parameters.shape).map(([key, schema]) => {
    const label = labels[key] ?? key.toUpperCase();
    const at = operands.findIndex((operand) => operand.replace(/[[\]…]/g, '') === label);
    const type = bare(schema);
    const flag: Flag = {
      name: kebab(key),
      operands: type instanceof z.ZodBoolean ? [] : [labels[key] ?? choicesOf(type) ?? label],
      help: schema.description ?? '',
      repeats: type instanceof z.ZodArray,
    };
    return { key, type, at, flag };
  });

  return {
    name: words.filter((word) => !operands.includes(word)).join(' '),
    help,
    operands,
    flags: fields.filter(({ type, at }) => at < 0 && !(type instanceof z.ZodLiteral)).map(({ flag }) => flag),
    parameters: (given, flags) =>
      Object.fromEntries(
        fields.map(({ key, type, at, flag }) => {
          if (type instanceof z.ZodLiteral) return [key, type.value];
          const texts = at < 0 ? flags[flag.name]?.flat() : at < given.length ? given.slice(at) : undefined;
          return [key, texts && typed(type, texts)];
        }),
      ),
  };
}

function bare(schema: z.ZodType): z.ZodType {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault
    ? bare(schema.unwrap() as z.ZodType)
    : schema;
}

function choicesOf(type: z.ZodType): string | undefined {
  return type instanceof z.ZodEnum && type.options.length <= 4 ? type.options.join('|') : undefined;
}

/** What is not a number stays text, so that the schema can say so. */
function typed(type: z.ZodType, texts: string[]): unknown {
  if (type instanceof z.ZodArray) return texts.map((text) => typed(type.element as z.ZodType, [text]));
  const [text = ''] = texts;
  if (type instanceof z.ZodNumber) return text.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
  return type instanceof z.ZodBoolean ? true : text;
}
