// The skills of one run, and the one that the model has loaded. Its instructions and its limit on tools go together.
import { messageOf } from '../contracts/errors.ts';
import { EXIT } from '../contracts/verdicts.ts';
import { capped, quote } from '../text/text.ts';
import type { ToolSpec } from '../tools/for-models.ts';
import type { Result } from '../tools/tool.ts';
import type { Skill } from './context/provider.ts';

export const LOAD_SKILL: ToolSpec = {
  name: 'skill_load',
  description: 'Load a listed skill in place of the one before, or read one of its files. With no name, put it away.',
  inputSchema: {
    type: 'object',
    properties: { name: { type: 'string' }, file: { type: 'string', description: 'a file that the skill lists' } },
  },
};

const said = (exit: number, ...lines: string[]): Result => ({ exit, lines, data: {} });

export class SkillCatalogue {
  loaded: Skill | undefined;
  readonly #skills: Skill[];

  constructor(skills: Skill[]) {
    this.#skills = skills;
  }

  /** The tools that the loaded skill allows, and the tool that loads a skill. */
  offer(specs: ToolSpec[]): ToolSpec[] {
    const allowed = this.loaded?.allowedTools;
    const fits = (name: string, id: string) => (id.endsWith('*') ? name.startsWith(id.slice(0, -1)) : name === id);
    return [
      ...specs.filter(({ name }) => allowed?.some((id) => fits(name, id)) ?? true),
      ...(this.#skills.length > 0 ? [LOAD_SKILL] : []),
    ];
  }

  async load(input: unknown): Promise<Result> {
    const { name, file } = (input ?? {}) as { name?: unknown; file?: unknown };
    if (!name && !file) {
      this.loaded = undefined;
      return said(EXIT.ok, 'no skill is loaded');
    }
    const skill = name ? this.#skills.find((each) => each.name === name) : this.loaded;
    if (!skill) {
      const names = capped(
        this.#skills.map((each) => each.name),
        50,
      );
      return said(EXIT.usage, `error: there is no skill ${quote(String(name), 80)}. There are ${names.join(', ')}.`);
    }
    const path = skill.files.find((each) => each === String(file).replace(/^\.\//, ''));
    if (file && !path) return said(EXIT.usage, `error: ${skill.name} lists no file ${quote(String(file), 200)}`);
    try {
      const text = path ? [await skill.read(path)] : [];
      this.loaded = skill;
      return said(EXIT.ok, `${skill.name} is loaded, and its instructions follow your rules`, ...text);
    } catch (error) {
      return said(EXIT.failed, `error: ${messageOf(error)}`);
    }
  }
}
