import { LANGUAGES, type Language } from "./language";

/** The language of a note: a canonical BCP 47 tag. The interface has a `Language`. */
export type LanguageTag = string;

/** Well formed, but no language to write in. */
const NO_LANGUAGE = /^(?:und|mul|mis|zxx)\b/i;

/** Null for text that is no tag. The same on every device, so it is what stored values are held to. */
export function tagOf(text: string): LanguageTag | null {
  const spelt = text.trim().replaceAll("_", "-");
  // The syntax has room for longer codes, such as "Deutsch", but no language has one.
  if (!/^[a-z]{2,3}(?:-|$)/i.test(spelt) || NO_LANGUAGE.test(spelt)) return null;
  try {
    return new Intl.Locale(spelt).baseName;
  } catch {
    return null;
  }
}

/** Such as `Latn`. Undefined for a language that this device does not know. */
export const scriptOfTag = (tag: LanguageTag): string | undefined =>
  new Intl.Locale(tag).maximize().script;

const nameOf = (tag: LanguageTag, reader: LanguageTag): string | undefined =>
  new Intl.DisplayNames([reader], { type: "language", fallback: "none" }).of(tag);

/** As `tagOf`, for what a person or a model has just said: `jp` is well formed, and no language. */
export function knownTagOf(text: string): LanguageTag | null {
  const tag = tagOf(text);
  const code = tag?.split("-")[0];
  return code && (scriptOfTag(code) ?? nameOf(code, "en")) ? tag : null;
}

/**
 * The language, and its script if that is not the usual one. Tags that agree in this share their
 * headings: `en-GB` gives `en`, and `zh-TW` gives `zh-Hant`.
 */
export function writtenForm(tag: LanguageTag): LanguageTag {
  const [{ language }, script] = [new Intl.Locale(tag), scriptOfTag(tag)];
  return script === scriptOfTag(language) ? language : `${language}-${script}`;
}

/** The interface's language that a tag is a form of, if any. */
export const shippedLanguage = (tag: LanguageTag): Language | undefined =>
  LANGUAGES.find((language) => language === writtenForm(tag));

/** For words of ours that exist only in the languages of the interface. */
export const nearestLanguage = (tag: LanguageTag): Language => shippedLanguage(tag) ?? "en";

/** For people and for prompts. It holds no free text, since variants are left out. */
export function languageName(tag: LanguageTag, reader: LanguageTag = "en"): string {
  const { language, region } = new Intl.Locale(tag);
  const form = language === "zh" ? `zh-${scriptOfTag(tag)}` : writtenForm(tag);
  const named = region && form !== "zh-Hans" ? `${form}-${region}` : form;
  return nameOf(named, reader) ?? nameOf(form, reader) ?? named;
}

const COMMON_TAGS =
  "en zh zh-Hant ar cs da de el es fa fi fr he hi hu id it ja ko nb nl pl pt ro ru sv th tr uk vi";

/** What a control offers, by name: the common languages, and `own`. */
export const languageChoices = (reader: Language, own: LanguageTag): [LanguageTag, string][] =>
  [...new Set([...COMMON_TAGS.split(" "), own])]
    .map((tag): [LanguageTag, string] => [tag, languageName(tag, reader)])
    .sort(([, a], [, b]) => a.localeCompare(b, reader));

/** `auto` is the interface's language, and `input` that of what the user typed or attached. */
const LANGUAGE_MODES = ["auto", "input"];

/** A value of the setting `noteLanguage`: one of those, or a tag as `readTag` takes it. */
export const languageSettingOf = (text: string, readTag = knownTagOf): string | null =>
  LANGUAGE_MODES.find((mode) => mode === text.trim().toLowerCase()) ?? readTag(text);
