import { lazy } from "../../ports/lazy";
import { FOOTNOTE_MARK } from "../attachments";
import { identifierKeysOf } from "./identifiers";
import { inAsciiDigits, markKeysOf } from "./marks";
import { signKeysOf } from "./signs";

const TERM = /\p{Lo}+|\p{Nd}+|\p{LC}+/gu;
/** Terms stand together if they are in one stretch of this many, or in the next. */
const STRETCH = 40;
/** No more places of a term are looked at, so that time stays linear. */
const MOST_STRETCHES = 1000;
/** What one style of citation has and another lacks. */
const STYLE_WORDS = new Set(
  "and the see also vol eds doi org http https www from source retrieved available according colleagues 参见 来源 等人".split(
    " ",
  ),
);
/** One of this many words of an entry may be new, as a corrected spelling is. */
const WORDS_TO_A_NEW_ONE = 5;

const RUSSIAN_ENDING = /([а-я]{4})(?:[ое](?:го|му|м)|[ыи][мх]и?|[аеиоуыьюя]{1,2})$/;

/** Words without case, accents or a Russian ending, numbers, and each two neighbours in a script with no capitals. */
function termsOf(text: string): string[] {
  const plain = inAsciiDigits(text).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(TERM) ?? []).flatMap((run) =>
    run.length > 2 && /^\p{Lo}/u.test(run)
      ? Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2))
      : run.replace(RUSSIAN_ENDING, "$1"),
  );
}

const keysOf = (text: string): string[] => [
  ...identifierKeysOf(text),
  ...markKeysOf(text),
  ...signKeysOf(text),
  ...(text.toLowerCase().match(FOOTNOTE_MARK) ?? []),
];

/** The stretches that each term is in. Two texts never share or adjoin one. */
function stretchesByTerm(texts: readonly string[]): Map<string, Set<number>> {
  const byTerm = new Map<string, Set<number>>();
  let first = 0;
  for (const terms of texts.map(termsOf)) {
    for (const [at, term] of terms.entries())
      byTerm.set(
        term,
        (byTerm.get(term) ?? new Set<number>()).add(first + Math.floor(at / STRETCH)),
      );
    first += Math.ceil(terms.length / STRETCH) + 1;
  }
  return byTerm;
}

/** The terms that tell one work from another, or all of them if none does. */
function tellingTermsOf(text: string): string[] {
  const terms = termsOf(text);
  const telling = terms.filter(
    (term) => !STYLE_WORDS.has(term) && !/^(?:\p{L}|et|al|pp|in|of|to)$/u.test(term),
  );
  return telling.length > 0 ? telling : terms;
}

/**
 * What a model was shown. It is read generously, code and all, so that a reference of the user's is
 * known whatever stands beside it. Most replies cite nothing, so nothing is read until it is asked for.
 */
export class Shown {
  private readonly keys = lazy(() => new Set(this.texts.flatMap(keysOf)));
  private readonly stretches = lazy(() => stretchesByTerm(this.texts));

  constructor(private readonly texts: readonly string[]) {}

  /** Takes the key of an identifier or a mark, or a footnote's mark in lower case. */
  has(key: string): boolean {
    return this.keys().has(key);
  }

  /** Whether it has every number of a text and nearly every word, in any order. */
  hasWordsOf(text: string): boolean {
    const terms = tellingTermsOf(text);
    const missing = terms.filter((term) => !this.stretches().has(term));
    return !/\p{Nd}/u.test(missing.join()) && WORDS_TO_A_NEW_ONE * missing.length <= terms.length;
  }

  /** As `hasWordsOf`, and they stand together: a name here and a year there show no work. */
  hasTogether(text: string): boolean {
    if (!this.hasWordsOf(text)) return false;
    const [rarest, ...others] = tellingTermsOf(text)
      .slice(0, STRETCH / 2)
      .flatMap((term) => this.stretches().get(term) ?? [])
      .sort((a, b) => a.size - b.size);
    let looked = 0;
    for (const at of rarest ?? []) {
      if (others.every((one) => one.has(at) || one.has(at - 1) || one.has(at + 1))) return true;
      if (++looked === MOST_STRETCHES) break;
    }
    return !rarest;
  }
}
