import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Traits } from '../../contracts/widgets.ts';
import { Field } from '../widgets/field.ts';

/** A secret's terms. Its value travels as any other text to fill. */
export interface SecretTerms {
  name: string;
  origins: string[];
  anyField?: boolean | undefined;
}

/** Refuses a field that the secret is not meant for, and hides what any other holds. The origin is its own frame's. */
export async function concealedFor(
  field: Field,
  value: string,
  { name, origins, anyField }: SecretTerms,
): Promise<Field> {
  const { origin } = new URL((await field.engine.about()).url);
  if (!origins.includes(origin)) {
    throw new SurefootError(
      'refused',
      `the secret ${name} is for ${origins.join(', ')}, and ${field.name} is on ${origin}`,
      {
        next: 'It cannot be used here.',
      },
    );
  }
  if (field.traits.tag !== 'input' || (!field.traits.password && !anyField))
    field.refuse(`is not a password field, and the secret ${name} goes into no other`, 'Target the password field.');
  await field.engine.conceal(field.traits.node, value);
  return Field.of(field.actor, field.found);
}

/** A secret that has been altered is no longer known for one, and would show wherever the page or a request has it. */
export function assertUnsealed(traits: Traits | undefined): void {
  if (!traits?.sealed) return;
  throw new SurefootError('refused', 'the field holds a stored secret, which cannot be edited or copied', {
    next: advise`Use ${command('fill')} to replace it, or press Enter or Tab.`,
  });
}

/** Call it before the input, since a page may send a code and leave as soon as it is whole. */
export async function announceTyping(field: Field, text: string, how: 'replaces' | 'appends'): Promise<void> {
  const { actor, traits, engine } = field;
  const { secret, parts, node } = traits;
  const urls = [actor.page.tab.navigation.url];
  if (!secret) return actor.hooks.onTyping?.({ secret, text, isPart: false, urls });

  const isOneBox = text.length === 1 && parts.some((part) => part.node === node);
  const boxes = parts.slice(0, isOneBox ? parts.findIndex((part) => part.node === node) : 0).map((part) => part.node);
  const earlier = isOneBox || how === 'replaces' ? boxes : [node];
  const [{ url }, ...held] = await Promise.all([engine.about(), ...earlier.map((each) => engine.value(each))]);
  const whole = held.join('') + text;
  actor.hooks.onTyping?.({ secret, text: whole, isPart: isOneBox || whole !== text, urls: [...urls, url] });
}
