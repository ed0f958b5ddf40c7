const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}";
const RUNS = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, "gu");

/** Words that say nothing of a topic, yet are rare in titles, so that rarity cannot discount them. */
const FUNCTION_WORDS = new Set(
  `a an and are as at be between by can do does for from has have how in into is it its not of on or
  such than that the their this through to was what when where which who why with within`.split(
    /\s+/,
  ),
);

/** A text's distinct words, without plural endings; in scripts with no spaces, its pairs of characters. */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  for (const [run, unspaced] of text.normalize("NFKC").toLowerCase().matchAll(RUNS)) {
    if (unspaced === undefined) {
      if (!FUNCTION_WORDS.has(run)) terms.add(singular(run));
      continue;
    }
    const characters = Array.from(run);
    for (let index = 0; index < Math.max(1, characters.length - 1); index++) {
      terms.add(characters.slice(index, index + 2).join(""));
    }
  }
  return terms;
}

const singular = (word: string): string =>
  word.length > 3 ? word.replace(/ies$/, "y").replace(/([^su])s$/, "$1") : word;
