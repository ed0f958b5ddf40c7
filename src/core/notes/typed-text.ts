import { bytesIn } from "../ports/bytes";
import { LIMITS } from "../ports/limits";
import { ProblemError } from "../ports/problem";
import { tidyName } from "./names";

/** Refuses typed text that is past the limit. */
export function optionalText(text = ""): string {
  if (text.length > LIMITS.typedCharacters) {
    throw new ProblemError({ code: "input-too-long", limit: LIMITS.typedCharacters });
  }
  return text.trim();
}

/** Also refuses text that is blank. */
export function requiredText(text: string): string {
  const trimmed = optionalText(text);
  if (tidyName(trimmed) === "") throw new ProblemError({ code: "empty-input" });
  return trimmed;
}

const ITEM_MARK = /^(?:[-*+•] +|・|\p{Nd}+(?:[.)] +|、|[．）](?!\p{Nd})))(?:\[.\] +)?/u;

/** The concepts of a pasted list: one to a line, without bullets, numbers, checkboxes or link brackets. */
export const splitList = (text: string): string[] => [
  ...new Set(
    text
      .split(/\r?\n/)
      .map((line) => line.trim().replace(ITEM_MARK, ""))
      .map((line) => line.replace(/^\[\[([^[\]|#]+)[^[\]]*\]\]$/, "$1").trim())
      .filter(Boolean),
  ),
];

/** Refuses, as a body for the note at `path`, text that is blank or past a note's limit. */
export function requiredBody(path: string, body: string): string {
  const { noteBytes: limitBytes } = LIMITS;
  if (body.trim() === "") throw new ProblemError({ code: "empty-input" });
  if (bytesIn(body) > limitBytes)
    throw new ProblemError({ code: "note-too-large", path, limitBytes });
  return body;
}
