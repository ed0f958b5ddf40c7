import { noteNameOf } from "../notes/names";
import { noteSentences } from "../notes/sentences";
import { withoutVerification } from "../notes/verification-section";
import type { EvidenceSource } from "./source";
import { best, wordMatcher } from "./word-match";

const NOTES_PER_LOCK = 8;
const LENGTH_WEIGHT = 0.75;

/** The user's own notes as evidence. What an earlier check wrote into them is none. */
export function sourceNotes(
  given: readonly Readonly<{ path: string; text: string }>[],
): EvidenceSource {
  const notes = given.map(({ path, text }) => ({
    origin: { path, title: noteNameOf(path) },
    text: withoutVerification(text),
  }));
  const match = wordMatcher(
    notes.map(({ origin, text }) => `${origin.title}\n${text}`),
    LENGTH_WEIGHT,
  );
  return ({ subject, claim }) =>
    Promise.resolve(
      best(notes, match(`${subject}\n${claim}`), NOTES_PER_LOCK).flatMap(({ origin, text }) =>
        noteSentences(text).map((sentence) => ({ origin, text: sentence.text })),
      ),
    );
}
