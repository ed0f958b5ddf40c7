import { noteNameOf } from "../notes/names";
import { Layout, type Digest } from "./digest";
import { matchNames, namesOf, type NameForm, type NameMatch } from "./name-forms";
import type { Likeness } from "./scoring";
import { termsIn } from "./terms";
import { wholeWordsOf } from "./whole-words";

/** Why two notes matched. `same-stem` is a name with a qualifier (`Bank (river)`) or in other capitals. */
export type Reason =
  | NameMatch
  | Readonly<{ kind: "similar-name"; words: readonly string[] }>
  | Readonly<{ kind: "same-text" }>
  /** `overlap` runs from 0 to 1. `words` holds examples, and may be empty. */
  | Readonly<{ kind: "shared-words"; overlap: number; words: readonly string[] }>
  /** `closeness` runs from 0, the vault's usual pair, to 1. */
  | Readonly<{ kind: "meaning"; closeness: number }>;

const EXAMPLE_WORDS = 5;
const TELLING_CLOSENESS = 0.2;

export const hasNearlySameWords = ({ overlap }: Readonly<{ overlap: number }>): boolean =>
  overlap >= 0.85;

export const namesOfDigest = ({ path, otherNames }: Digest): NameForm[] =>
  namesOf(noteNameOf(path), otherNames);

/** Those of `words` that are among the `others`, give or take an ending. */
function shared(words: readonly string[], others: readonly string[]): string[] {
  const keyOf = (word: string): string => termsIn(word).join(" ");
  const known = new Set(others.map(keyOf));
  return words.filter((word) => word !== "" && known.has(keyOf(word))).slice(0, EXAMPLE_WORDS);
}

function nameWordsOf({ path }: Digest): string[] {
  const text = noteNameOf(path);
  return wholeWordsOf(termsIn(text).map((term) => ({ term, text })));
}

export function reasonsFor(a: Digest, b: Digest, { text, meaning }: Likeness): Reason[] {
  const reasons: Reason[] = [];
  const nameMatch = matchNames(namesOfDigest(a), namesOfDigest(b));
  const nameWords = nameMatch ? [] : shared(nameWordsOf(a), nameWordsOf(b));
  if (nameMatch) reasons.push(nameMatch);
  else if (nameWords.length > 0) reasons.push({ kind: "similar-name", words: nameWords });

  const bodyHash = a.numbers[Layout.bodyHash];
  if (bodyHash !== 0 && bodyHash === b.numbers[Layout.bodyHash])
    return [...reasons, { kind: "same-text" }];
  if (text > 0 || (reasons.length === 0 && !(meaning >= TELLING_CLOSENESS))) {
    const words = shared(a.keywords.split(" "), b.keywords.split(" "));
    reasons.push({ kind: "shared-words", overlap: text, words });
  }
  if (meaning >= TELLING_CLOSENESS)
    reasons.push({ kind: "meaning", closeness: Math.min(1, meaning) });
  return reasons;
}
