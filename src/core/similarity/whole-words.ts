import { lazy } from "../ports/lazy";
import { hasUnspacedScript, termsIn, wordRunsIn } from "./terms";

const segmenter = lazy(() => new Intl.Segmenter("en", { granularity: "word" }));

/** Enough on each side of a pair of characters for a dictionary to tell where words end. */
const CONTEXT = 8;
/** A bare number, a formula's letter or a particle counts in the score, but explains nothing. */
const SAYS_NOTHING = /^(?:\d*|.|\p{sc=Hiragana}+)$/u;

/**
 * For people to read: the words, as a text spells them, that some of its terms came from. A term is cut
 * short or respelt, and in a script with no spaces is any two characters.
 */
export function wholeWordsOf(uses: readonly Readonly<{ term: string; text: string }>[]): string[] {
  const texts = [...new Set(uses.map(({ text }) => text))];
  const folded = new Map(texts.map((text) => [text, text.normalize("NFKC").toLowerCase()]));
  const words = uses.map(({ term, text }) => wordOf(term, folded.get(text) ?? ""));
  return [...new Set(words)].filter((word) => !SAYS_NOTHING.test(word));
}

/** Empty if the term straddles two words. */
function wordOf(term: string, text: string): string {
  const at = text.indexOf(term);
  if (hasUnspacedScript(term)) {
    if (at < 0) return "";
    const from = Math.max(0, at - CONTEXT);
    const found = segmenter()
      .segment(text.slice(from, at + CONTEXT))
      .containing(at - from);
    return found?.segment.includes(term) ? found.segment : "";
  }
  const around = text.charAt(at - 1) + text.charAt(at + term.length);
  if (at >= 0 && !/[\p{L}\p{M}\p{N}]/u.test(around)) return term;
  const words = wordRunsIn(text);
  const isSource = (word: string): boolean => termsIn(word)[0] === term;
  const likely = words.filter((word) => word.startsWith(term.slice(0, -1)));
  return likely.find(isSource) ?? words.find(isSource) ?? "";
}
