import type { About, Cause } from '../../contracts/errors.ts';

export type Explanation = [what: string, next?: string | undefined];

/** The words for a family of causes. One that names a column or a file gets those from the error's `about`. */
export type Explanations<Causes extends Cause> = Record<Causes, Explanation | ((about: About) => Explanation)>;
