// What icons are called in icon sets, class names and file names. Programmers name them in English everywhere.
import { type Risk, wordsOfIdentifier } from './risk.ts';

const ICONS: [Risk, RegExp][] = [
  ['delete', /\b(trash(can)?|(dust|recycle|waste)?bin|garbage|rubbish|waste ?basket|shredder|delete)\b|🗑|🚮/],
  ['send', /\b(paper ?(air)?plane|send)\b|📤|📨|✈/],
  ['pay', /\b((shopping ?)?cart|checkout|credit ?card|bank ?card|pay|payment)\b|🛒|💳/],
];
/** The same picture with a mark on it: restore from the bin, add to the cart, send to the back. */
const VARIANT = /\b(restore|undo|up|off|slash|add|plus|minus|back(ward)?|left|filters?)\b/;

/** The risk that an icon stands for, by one of its names: `fa-trash-can`, `SendIcon`, `delete_forever`, 🗑. */
export function riskInIcon(name: string): Risk | undefined {
  const words = wordsOfIdentifier(name).join(' ').replace(/\d/g, '').toLowerCase();
  return VARIANT.test(words) ? undefined : ICONS.find(([, pattern]) => pattern.test(words))?.[0];
}
