import * as z from "zod";
import { citationFootnotesIn } from "../notes/citation-footnotes";
import { folder } from "../notes/folder-setting";
import { scanLinks } from "../notes/links";
import { isSavedAnswer } from "../notes/saved-answer";
import { coverOf } from "../notes/splices";
import { isInside } from "../ports/vault";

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
}

/** A lesson or a saved answer quotes all that it links to, and any note what it cites. It was also written from its `sources`. */
export function originsOf(path: string, text: string, lessonSettings: unknown): NoteOrigin[] {
  const quotesAll =
    isInside(path, lessonsSchema.parse(lessonSettings).folder) ||
    CANDIDATE_ID.test(text) ||
    isSavedAnswer(text);
  const citations = citationFootnotesIn(text);
  if (!quotesAll && citations.length === 0 && !/^sources:/im.test(text)) return [];
  const isCitation = coverOf(text, citations);
  return scanLinks(text).flatMap(({ target, start, property }) => {
    const isQuoted = quotesAll || isCitation(start);
    const isOrigin = isQuoted || property?.toLowerCase() === "sources";
    return isOrigin && target !== "" ? { target, isQuoted } : [];
  });
}
