import type { Range } from "./splices";

/**
 * The `%%` comments of a text whose code is blanked out, each with its marks. A mark that nothing
 * closes, as in "100%%", hides nothing. Nor does one that would only part a comment that `isKnown`.
 */
export function commentsIn(prose: string, isKnown?: (comment: Range) => boolean): Range[] {
  const marks = Array.from(prose.matchAll(/%%/g), ({ index }) => index);
  const from = (place: number): Range | null => {
    const [start, closing] = [marks[place], marks[place + 1]];
    return start === undefined || closing === undefined ? null : { start, end: closing + 2 };
  };
  const comments: Range[] = [];
  for (let place = 0, comment; (comment = from(place)); place++) {
    const next = from(place + 1);
    if (next && isKnown?.(next) && !isKnown(comment)) continue;
    comments.push(comment);
    place++;
  }
  return comments;
}
