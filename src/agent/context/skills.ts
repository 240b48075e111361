import { isOnSite } from '../../guardrails/sites.ts';
import { escapeRegExp, quote } from '../../text/text.ts';
import type { ContextProvider, NoteProvider, Skill } from './provider.ts';

const MIN_SHARED_WORDS = 2;

const wordsOf = (text: string) => new Set(text.toLowerCase().match(/\p{sc=Han}{2}|[\p{L}\d]{4,}/gu));

function suits({ name, description, sites }: Skill, task: string): boolean {
  const asked = wordsOf(task);
  const isNamed = [name, ...sites].some((word) =>
    new RegExp(`(?<![a-z])${escapeRegExp(word)}(?![a-z])`, 'i').test(task),
  );
  return isNamed || [...wordsOf(description)].filter((word) => asked.has(word)).length >= MIN_SHARED_WORDS;
}

const linesOf = ({ name, text }: Skill) => ['', `The user's notes on ${name}:`, ...text.split('\n')];

export const skillList: ContextProvider = {
  place: 'start',
  share: 0.08,
  provide: ({ skills }) =>
    skills.length === 0
      ? []
      : [
          '',
          'If one of these skills suits the task, load it first, with skill_load:',
          ...skills.map(({ name, description }) => `- ${name}: ${description}`),
        ],
};

/** It is here and not in the history, where it would be folded away. */
export const loadedSkill: ContextProvider = {
  place: 'start',
  share: 0.25,
  provide({ loadedSkill: skill }) {
    if (!skill) return [];
    const files = skill.files.length > 0 ? ` Its files are ${skill.files.map((file) => quote(file)).join(', ')}.` : '';
    const limit = skill.allowedTools ? ' While it is, you have only the tools that it allows.' : '';
    return ['', `The skill ${skill.name} is loaded.${limit}${files}`, ...skill.text.split('\n')];
  },
};

/** The skills that the task calls for. */
export const taskSkills: ContextProvider = {
  place: 'start',
  share: 0.08,
  provide: ({ skills, task }) => skills.filter((skill) => skill.isNotes && suits(skill, task)).flatMap(linesOf),
};

/**
 * The skills for the current site. They go at the end of the prompt, so that a change of site keeps its start cached.
 */
export const siteSkills: NoteProvider = {
  place: 'end',
  name: 'siteSkills',
  share: 0.05,
  provide({ skills, task, tabs }) {
    const url = tabs.find(({ current }) => current)?.url ?? '';
    return skills
      .filter((skill) => skill.isNotes && !suits(skill, task) && isOnSite(url, skill.sites))
      .flatMap(linesOf);
  },
};
