/** How the words of two defining sentences relate, less the name that they define. */
export type DefinitionFit =
  /** One has every word of the other, and begins much as that does. */
  | "nested"
  /** They share no word. */
  | "apart"
  /** Each has a word of its own, as "unit of life" and "unit of a spreadsheet", or one says too little. */
  | "doubtful";

/** Fewer words may be an aside of the other sense: "a planet" in "a metal named after a planet". */
const DEFINING_WORDS = 3;
/** Two words of its own among so many make it another kind of thing: "a language named after a large island". */
const KIND_WORDS = 3;

export function fitOf(one: readonly number[], other: readonly number[]): DefinitionFit {
  if (!one.some((word) => other.includes(word))) return "apart";
  if (one.join() === other.join()) return "nested";
  if (Math.min(one.length, other.length) < DEFINING_WORDS) return "doubtful";
  const [brief, full] = one.length < other.length ? [one, other] : [other, one];
  const own = full.slice(0, KIND_WORDS).filter((word) => !brief.includes(word));
  return brief.every((word) => full.includes(word)) && own.length <= 1 ? "nested" : "doubtful";
}
