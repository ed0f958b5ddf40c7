import { withoutCitations } from "../../core/notes/citation-footnotes";
import { silenceIn } from "../../core/notes/headings/used-words";
import { isQuestion } from "../../core/notes/punctuation";
import { noteSentences, plainText } from "../../core/notes/sentences";
import { SPACED_LETTER, UNSPACED } from "../../core/notes/spelling";
import { withoutVerification } from "../../core/notes/verification-section";
import { ProblemError } from "../../core/ports/problem";

/** Each claim costs a search and a model call. */
const MOST_CLAIMS = 200;

/** One of the note's own sentences, so that no model can misstate what the note says. */
export interface Claim {
  readonly text: string;
  /** As it is written in the note. */
  readonly markdown: string;
}

const WORD = new RegExp(`[ァ-ヺ][ァ-ヺー]*|[${UNSPACED}]{1,2}|${SPACED_LETTER}+`, "gu");
/** Fewer make a label. */
const FEWEST_WORDS = 3;
/** A lead-in, or a Japanese question, which may end in a full stop. */
const NO_ASSERTION = /[:：]["”’)]?$|(?:の|[まで]す|ろう|ょう)か[。．]$/;

const isStatement = (text: string): boolean =>
  !isQuestion(text) && !NO_ASSERTION.test(text) && (text.match(WORD)?.length ?? 0) >= FEWEST_WORDS;

const ownText = (text: string): string =>
  withoutCitations(withoutVerification(text.replaceAll("\r\n", "\n")));

/** A note's claims, each once. With a selection, those that it touches. */
export function claimsOf(note: string, selection?: string): Claim[] {
  const own = ownText(note);
  const selected = selection === undefined ? own : ownText(selection).trim();
  const from = own.indexOf(selected);
  if (from === -1 || selected === "") return [];
  const isSilent = silenceIn(note);
  const claims = noteSentences(own)
    .filter(({ text, start }) => start < from + selected.length && start + text.length > from)
    .map(({ text }) => ({ text: plainText(text), markdown: text }))
    .filter(({ text, markdown }) => isStatement(text) && !isSilent(markdown));
  return [...new Map(claims.map((claim) => [claim.text, claim])).values()];
}

export function assertCheckable(path: string, { length }: Claim[], inSelection: boolean): void {
  if (length === 0) throw new ProblemError({ code: "no-claims", path, inSelection });
  if (length > MOST_CLAIMS) {
    throw new ProblemError({ code: "too-many-claims", path, claims: length, limit: MOST_CLAIMS });
  }
}
