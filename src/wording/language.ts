export type Language = 'en' | 'zh-CN';

/** A dictionary in each language. English sets its shape, so a missing key does not compile. */
export function inBoth<Words>(en: Words, zh: NoInfer<Words>): Record<Language, Words> {
  return { en, 'zh-CN': zh };
}
