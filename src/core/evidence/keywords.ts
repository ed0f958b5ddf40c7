import { termsIn } from "../similarity/terms";

/** Wikipedia refuses a query of more than 300 characters. */
const LONGEST_QUERY = 280;
/** A lone letter, or a Japanese particle or ending. */
const SAYS_NOTHING = /^(?:[a-zа-я]|[ぁ-ゖ]{1,2})$/;

/**
 * A text's telling words, as many as fit a query. They are bare and in lower case, so that none can
 * be read as an operator such as `NOT`, `insource:` or `!bang`.
 */
export function keywordQuery(text: string, separator: string): string {
  const segments = new Intl.Segmenter("en", { granularity: "word" }).segment(text.toLowerCase());
  const words = [...segments]
    .flatMap(({ segment }) => segment.match(/[\p{L}\p{M}\p{N}]+(?:[.,]\d+)*/gu) ?? [])
    .filter((word) => !SAYS_NOTHING.test(word) && termsIn(word).length > 0);
  return [...new Set(words)].reduce((query, word) => {
    const longer = query === "" ? word : query + separator + word;
    return longer.length > LONGEST_QUERY ? query : longer;
  }, "");
}
