/**
 * Punctuation that is part of what is said: all of code and formulas, what signs or divides a number,
 * and the marks that stand for a word. A unit keeps its case, since a mW is no MW.
 */
const SIGNIFICANT =
  /```[^]*?```|`[^`\n]+`|\$\$[^]*?\$\$|\$[^$\n]+\$|(?:[-–]?\.)?[-–]?\d+(?:[-–.,:/ ]\d+)*(?: ?(?:[mMpP](?:[A-Z][a-z]?|[mg])|[kKMGT][bB])(?!\p{L}))?|!=|[%‰&/\p{S}]/gu;
const LETTERS = /[\p{L}\p{M}\p{N}]+/gu;

/** What a text says, whatever its case, spacing and punctuation. */
function substanceOf(written: string): string {
  // The marks of quotes, rules and tables are symbols only by accident.
  const text = written.normalize("NFC").replace(/^[ \t>]+|\|/gm, " ");
  const plain = (part: string): string => (part.toLowerCase().match(LETTERS) ?? []).join("");
  let [substance, from] = ["", 0];
  for (const { 0: kept, index } of text.matchAll(SIGNIFICANT)) {
    substance += `${plain(text.slice(from, index))} ${kept.replace(/\s+(?!\d)/g, "")} `;
    from = index + kept.length;
  }
  return substance + plain(text.slice(from));
}

/** Whether two texts differ in nothing but case, spacing and punctuation. */
export const isCosmetic = (before: string, after: string): boolean =>
  substanceOf(before) === substanceOf(after);
