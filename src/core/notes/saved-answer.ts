import type { Properties } from "../ports/vault";
import { bodyStartOf } from "./frontmatter";

/** Marks a note as an answer that a model made of other notes, in whatever folder. Holds its task's id. */
export const ANSWER_PROPERTY = "answerId";

const MARK = new RegExp(`^${ANSWER_PROPERTY}: *["']?task-`, "m");

export function marksAnswer({ [ANSWER_PROPERTY]: id }: Properties): boolean {
  return typeof id === "string" && id.startsWith("task-");
}

/** The same from a note's text, even if its other properties cannot be read. */
export const isSavedAnswer = (text: string): boolean => MARK.test(text.slice(0, bodyStartOf(text)));
