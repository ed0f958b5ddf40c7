/** The languages of the interface: English and Simplified Chinese. */
export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

/** From a locale such as `zh_CN.UTF-8` or `zh-TW`. All that are not Chinese get English. */
export const languageOf = (locale: string): Language => (/^zh\b|^zh_/i.test(locale) ? "zh" : "en");

type Reader = Language | Readonly<{ language: Language }>;

/** English gives the shape, so a missing translation fails the build. */
type Translations<Words> = Readonly<
  { en: Words } & Record<Exclude<Language, "en">, NoInfer<Words>>
>;

/** The one place where a language is chosen. */
export const inLanguage = <Words>(all: Translations<Words>, reader: Reader): Words =>
  all[typeof reader === "string" ? reader : reader.language];

/** Words in every language. Called with a language, or with anything that has one, it gives that one's. */
export type Translated<Words> = (reader: Reader) => Words;

export const translated =
  <Words>(all: Translations<Words>): Translated<Words> =>
  (reader) =>
    inLanguage(all, reader);
