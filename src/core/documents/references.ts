const LIST_TITLE =
  /^(?:[\dIVX.]+|[一二三四五六七八九十]+、)?(?:references(?:cited|andnotes)?|bibliograph(?:y|ie)|workscited|literaturecited|literatur(?:verzeichnis)?|quellen(?:verzeichnis)?|références|referencias|referências|bibliografía|bibliografia|(?:список)?литератур[аы]|参考(?:文献|资料)|參考文獻|引用文献|참고문헌|المراجع)[:：]?$/i;
const YEAR_OR_ADDRESS = /(?:^|\D)(?:1[5-9]|20)\d\d(?!\d)|https?:|doi:/gi;
/** As a sentence gives it, and an entry does not. */
const YEAR_IN_PROSE = /\b(?:in|since|from|by|until|of|to|and|seit|jahre?|en) \d{4}|\d{4} ?年/gi;
/** In characters. Entries that have run together have a year to each. */
const LONGEST_ENTRY = 450;

export const isReferencesTitle = (text: string): boolean =>
  text.length < 40 && LIST_TITLE.test(text.replaceAll(" ", ""));

/** Under such a title a manual may explain references, and an appendix may follow a list. */
export function isReferenceEntry(text: string): boolean {
  const marks = text.replace(YEAR_IN_PROSE, "").match(YEAR_OR_ADDRESS) ?? [];
  return marks.length > 0 && text.length <= LONGEST_ENTRY * marks.length;
}
