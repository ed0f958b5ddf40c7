/** How the words of two defining sentences relate, less the name that they define. */
export type DefinitionFit =
  /** One has every word of the other, and begins much as that does. */
  | "nested"
  /** They share words, and each has its own, but not in one place. */
  | "overlapping"
  /** They share no word. */
  | "apart"
  /** Each has its own word in one place, as "unit of life" and "unit of a spreadsheet", or one says too little. */
  | "doubtful";

/** Fewer words may be an aside of the other sense: "a planet" in "a metal named after a planet". */
const DEFINING_WORDS = 3;
/** Two words of its own among so many make it another kind of thing: "a language named after a large island". */
const KIND_WORDS = 3;

export function fitOf(one: readonly number[], other: readonly number[]): DefinitionFit {
  if (!one.some((word) => other.includes(word))) return "apart";
  if (one.join() === other.join()) return "nested";
  if (Math.min(one.length, other.length) < DEFINING_WORDS) return "doubtful";
  const [mine, theirs] = [placesOfOwnWords(one, other), placesOfOwnWords(other, one)];
  if (mine.length === 0 || theirs.length === 0) {
    const [full, brief] = mine.length > 0 ? [one, other] : [other, one];
    const own = full.slice(0, KIND_WORDS).filter((word) => !brief.includes(word));
    return own.length > 1 ? "doubtful" : "nested";
  }
  return mine.some((place) => theirs.includes(place)) ? "doubtful" : "overlapping";
}

/** A place is known by the shared words on either side of it, or by the sentence's start or end. */
function placesOfOwnWords(words: readonly number[], others: readonly number[]): string[] {
  const isShared = (word: number): boolean => others.includes(word);
  return words.flatMap((word, at) =>
    isShared(word)
      ? []
      : `${words.slice(0, at).filter(isShared).pop()} ${words.slice(at).find(isShared)}`,
  );
}
