import * as z from "zod";
import { folder } from "../notes/folder-setting";
import { scanLinks } from "../notes/links";
import { isSavedAnswer } from "../notes/saved-answer";
import { isInside } from "../ports/vault";

export const DEFAULT_LESSON_FOLDER = "Concepts/Lessons";

/** Lessons stay in the vault, and their folder in the settings, in a build without that feature. */
const lessonsSchema = z.object({ folder }).catch({ folder: DEFAULT_LESSON_FOLDER });

/** The property by which a lesson is known in any folder. */
const CANDIDATE_ID = /^candidate: *["']?[\da-f]{16}\b/im;

/** The notes whose text a note may hold. */
export interface Origins {
  /** As its links spell them. */
  readonly targets: readonly string[];
  /** Whether it has their very words, and not only what a model made of them. */
  readonly areQuoted: boolean;
}

/** A lesson or a saved answer quotes all that it links to. Any other note was written from its `sources`. */
export function originsOf(path: string, text: string, lessonSettings: unknown): Origins {
  const areQuoted =
    isInside(path, lessonsSchema.parse(lessonSettings).folder) ||
    CANDIDATE_ID.test(text) ||
    isSavedAnswer(text);
  const targets = (areQuoted || /^sources:/im.test(text) ? scanLinks(text) : [])
    .filter(({ property }) => areQuoted || property?.toLowerCase() === "sources")
    .map(({ target }) => target)
    .filter((target) => target !== "");
  return { targets, areQuoted };
}
