import { inertLine } from "../notes/inert-text";
import { plainText } from "../notes/sentences";
import { shifted } from "../notes/splices";
import { memoized } from "../ports/lazy";
import { definitionsIn, fileNamesIn, type FileName } from "./file-names";
import { quotationsIn } from "./quotations";

function* placesOf(part: string, text: string): Generator<number> {
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) yield at;
}

/** What each link of a text shows. */
export const labelsIn = (text: string): Readonly<{ label: string; target: string }>[] =>
  fileNamesIn(text, definitionsIn([text])).flatMap(({ start, end, target }) => {
    const label = plainText(text.slice(start, end));
    return label === "" ? [] : { label, target };
  });

/**
 * A citation quotes its source without Markdown, so a link there becomes plain words. For a rule
 * that came later, this finds them again wherever a quotation of one of the `notes` stands. `sourcesAt` gives the texts that a link reaches.
 */
export async function quotedNames(
  notes: readonly string[],
  sourcesAt: (target: string) => Promise<readonly string[]>,
): Promise<(text: string) => FileName[]> {
  const labelsAt = memoized(async (target: string) => (await sourcesAt(target)).flatMap(labelsIn));
  const namesByQuote = new Map<string, FileName[]>();
  for (const { quote, target: source } of notes.flatMap(quotationsIn)) {
    const names = (await labelsAt(source)).flatMap(({ label, target }) =>
      Array.from(placesOf(inertLine(label), quote), (start) => ({
        start,
        end: start + inertLine(label).length,
        target,
      })),
    );
    if (names.length > 0) namesByQuote.set(quote, [...(namesByQuote.get(quote) ?? []), ...names]);
  }
  return (text) =>
    [...namesByQuote].flatMap(([quote, names]) =>
      [...placesOf(quote, text)].flatMap((at) => shifted(names, at)),
    );
}
