import type { Digest } from "./digest";
import { keyOf, matchNames, namesOf, type NameForm } from "./name-forms";
import { namesOfDigest } from "./reasons";
import { hasUnspacedScript, termsIn } from "./terms";

/** A note that a typed phrase may already name. */
export interface PhraseMatch {
  readonly path: string;
  /** The note's name or alias that matched. */
  readonly name: string;
  /** `prefix`: the name begins with the phrase. `words`: one of the two holds the other's words. */
  readonly kind: "same-name" | "alias" | "same-stem" | "acronym" | "prefix" | "words";
  /** For ranking only. */
  readonly score: number;
}

const SCORES = { "same-name": 1, alias: 0.95, "same-stem": 0.85, acronym: 0.8 } as const;
const MAX_PHRASE_LENGTH = 200;
const MIN_PREFIX = { spaced: 3, unspaced: 2 };

const namesByDigest = new WeakMap<Digest, readonly NameForm[]>();

/** Worked out once a note, since a phrase is matched on every keystroke. */
export function knownNames(digest: Digest): readonly NameForm[] {
  const names = namesByDigest.get(digest) ?? namesOfDigest(digest);
  namesByDigest.set(digest, names);
  return names;
}

/** A function that tells how well a name fits `text`. */
export function phraseMatcher(text: string): (form: NameForm) => Omit<PhraseMatch, "path"> | null {
  const phrase = text.trim().slice(0, MAX_PHRASE_LENGTH);
  const typed = namesOf(phrase, []);
  const key = keyOf(phrase);
  const words = [...new Set(termsIn(phrase).map(keyOf))];
  const isLongEnough = key.length >= MIN_PREFIX[hasUnspacedScript(key) ? "unspaced" : "spaced"];

  return (form) => {
    const name = form.text;
    const kind = matchNames(typed, [form])?.kind;
    if (kind) return { name, kind, score: SCORES[kind] };
    if (!isLongEnough) return null;
    const share = Math.min(key.length, form.key.length) / Math.max(key.length, form.key.length);
    if (form.key.startsWith(key)) return { name, kind: "prefix", score: 0.4 + 0.4 * share };
    if (!words.some((word) => word.length > 1 && form.key.includes(word))) return null;
    const own = termsIn(name).map(keyOf);
    const holdsPhrase = words.every((word) => own.some((term) => term.startsWith(word)));
    const isInPhrase = share >= 0.4 && own.length > 0 && own.every((term) => words.includes(term));
    return holdsPhrase || isInPhrase ? { name, kind: "words", score: 0.2 + 0.5 * share } : null;
  };
}
