import { withoutQuestionWords } from "./question-words";
import { phraseOf, wordsOfMarkdown } from "./word-table";
import { wholeNameOf, type SearchWord } from "./words";

/** Terms that add to a score. A text that holds `needed` of them is a match; the rest only rank. */
export interface Clue {
  readonly weights: ReadonlyMap<number, number>;
  /** Half, of the pieces of a word. */
  readonly needed: number | "half";
  /** Whether they are stems or pieces. */
  readonly areKeys: boolean;
}

export interface ParsedQuery {
  readonly clues: readonly Clue[];
  /** The term of a note that is called just this. */
  readonly wholeName: number;
}

/** A word with pieces counts 1, and its first piece this much. Each next counts less, since endings vary most. */
const PIECE = 0.6;
const PIECE_DECAY = 0.9;
const WORD_WITHOUT_PIECES = 1.5;
const PHRASE = 0.4;
const ENOUGH_WEAK_WORDS = 4;

/** A query with more words is a text, which says enough without pieces and phrases. */
const MANY_WORDS = 80;
const LONGEST_QUERY = 10_000;

const isTelling = ({ kind }: SearchWord): boolean => kind !== "empty";

const clueOf = (terms: readonly number[], weight: number, needed: number): Clue => ({
  weights: new Map(terms.map((term) => [term, weight])),
  needed,
  areKeys: false,
});

/** The clue of its stem, then that of its pieces. */
function cluesOfWord({ term, keys }: SearchWord): Clue[] {
  if (keys.length === 0) return [clueOf([term], WORD_WITHOUT_PIECES, 1)];
  const pieces = keys
    .slice(1)
    .map((piece, place) => [piece, PIECE * PIECE_DECAY ** place] as const);
  return [
    { weights: new Map([[term, 1]]), needed: 1, areKeys: true },
    { weights: new Map(pieces), needed: "half", areKeys: true },
  ];
}

export function parseQuery(query: string): ParsedQuery {
  const text = query.slice(0, LONGEST_QUERY);
  const written = wordsOfMarkdown(text);
  const wholeName = wholeNameOf(written);
  const asked = wordsOfMarkdown(withoutQuestionWords(text));
  if (!asked.some(isTelling)) {
    // Such as "to be or not to be".
    const terms = [...new Set(written.map(({ form }) => form))];
    return { clues: [clueOf(terms, 1, terms.length)], wholeName };
  }

  const distinct = [...new Map(asked.filter(isTelling).map((word) => [word.term, word])).values()];
  const full = distinct.filter(({ kind }) => kind === "full");
  const weak = distinct.filter(({ kind }) => kind === "weak").map(({ term }) => term);
  const clues = [clueOf(weak, 1, Math.min(ENOUGH_WEAK_WORDS, Math.floor(weak.length / 2) + 1))];
  if (full.length > MANY_WORDS) {
    const stems = full.flatMap((word) => cluesOfWord(word).slice(0, 1));
    return { clues: [...clues, ...stems], wholeName };
  }
  const phrases = asked.flatMap((word, place) => phraseOf(asked[place - 1], word) ?? []);
  return { clues: [...clues, ...full.flatMap(cluesOfWord), clueOf(phrases, PHRASE, 1)], wholeName };
}
