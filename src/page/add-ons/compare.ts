import type { CompareAddOn } from '../../contracts/comparison.ts';
import { engine } from './add-on.ts';
import { differenceOf } from './compare/difference.ts';
import { elementsIn } from './compare/elements.ts';

Object.assign(engine, { differenceOf, elementsIn } satisfies CompareAddOn);
