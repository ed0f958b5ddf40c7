import * as z from "zod";
import { citedTargetsIn } from "../notes/citation-footnotes";
import { folder } from "../notes/folder-setting";
import { scanLinks } from "../notes/links";
import { noteNameOf } from "../notes/names";
import { isSavedAnswer } from "../notes/saved-answer";
import { isSourceNote } from "../notes/source-note";
import { withoutVerification } from "../notes/verification-section";
import { isInside } from "../ports/vault";
import { quotationsIn } from "./quotations";

export const DEFAULT_LESSON_FOLDER = "Concepts/Lessons";

/** Lessons stay in the vault, and their folder in the settings, in a build without that feature. */
const lessonsSchema = z.object({ folder }).catch({ folder: DEFAULT_LESSON_FOLDER });

/** The property by which a lesson is known in any folder. */
const CANDIDATE_ID = /^candidate: *["']?[\da-f]{16}\b/im;

/** A note whose text another may hold. */
export interface NoteOrigin {
  /** As the link spells it. */
  readonly target: string;
  /** Whether the other has its very words, and not only what a model made of them. */
  readonly isQuoted: boolean;
  /** We found it to cite, and the user did not name it. */
  readonly isPicked?: boolean;
}

/** What a note cites or quotes. Its fact checks are never sent, so their evidence counts only once it stands elsewhere. */
export const quotedTargetsIn = (text: string): string[] => [
  ...citedTargetsIn(text),
  ...quotationsIn(withoutVerification(text)).map(({ target }) => target),
];

/** A lesson or a saved answer quotes all that it links to, a source note its `sources`, and any note what it cites. It was also written from its `sources`. */
export function originsOf(path: string, text: string, lessonSettings: unknown): NoteOrigin[] {
  const quotesAll =
    isInside(path, lessonsSchema.parse(lessonSettings).folder) ||
    CANDIDATE_ID.test(text) ||
    isSavedAnswer(text);
  const named = (quotesAll || /^sources:/im.test(text) ? scanLinks(text) : [])
    .filter(({ property }) => quotesAll || property?.toLowerCase() === "sources")
    .map(({ target }) => ({ target, isQuoted: quotesAll || isSourceNote(text) }));
  const names = new Set(named.map(({ target }) => noteNameOf(target)));
  const cited = quotedTargetsIn(text).map((target) => ({
    target,
    isQuoted: true,
    isPicked: !names.has(noteNameOf(target)),
  }));
  return [...named, ...cited].filter(({ target }) => target !== "");
}
