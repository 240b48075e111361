import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Traits } from '../../contracts/widgets.ts';
import { Field } from '../widgets/field.ts';

/** Where a stored secret may be typed. Its value is passed separately, like any text to fill. */
export interface SecretTerms {
  name: string;
  origins: string[];
  anyField?: boolean | undefined;
  /** Set for a seed, which has no value of its own. */
  currentCode?(): string;
}

/** Refuses a field that the secret is not meant for, going by its own frame's origin. Otherwise conceals its value. */
export async function concealedFor(
  field: Field,
  value: string,
  { name, origins, anyField, currentCode }: SecretTerms,
): Promise<Field> {
  const { url } = await field.engine.about();
  const { origin } = new URL(url);
  if (!origins.includes(origin)) {
    throw new SurefootError(
      'refused',
      `the secret ${name} is for ${origins.join(', ')}, and ${field.name} is on ${origin}`,
      {
        next: 'It cannot be used here.',
      },
    );
  }
  if (currentCode) {
    if (field.traits.tag !== 'input' && field.traits.parts.length === 0)
      field.refuse('is no field for a one-time code', 'Target that field.');
    field.actor.hooks.onTyping?.({ secret: 'code', text: value, isPart: false, urls: [url] });
    return field;
  }
  if (field.traits.tag !== 'input' || (!field.traits.password && !anyField))
    field.refuse(`is not a password field, and the secret ${name} goes into no other`, 'Target the password field.');
  await field.engine.conceal(field.traits.node, value);
  return Field.of(field.actor, field.found);
}

/** An edited secret would no longer be recognised, and so would show unredacted in pages and requests. */
export function assertNoStoredSecret(traits: Traits | undefined): void {
  if (!traits?.storedSecret) return;
  throw new SurefootError('refused', 'the field holds a stored secret, which cannot be edited or copied', {
    next: advise`Use ${command('fill')} to replace it, or press Enter or Tab.`,
  });
}

/**
 * Tells the registry what is about to be typed. Call it before the input: a page may submit a code once it is complete.
 */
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
