import { nameKey } from "../notes/names";
import { blocksOf } from "../notes/revised-text";
import { FOOTNOTE_MARK, matchesInProse } from "./footnotes";
import { BLOCK_ID } from "./links/anchors";
import { partsOf, type Body, type Part } from "./note-body";

const CITATION_KEY = /(?:^|[\s[(;-])(@[\p{L}\p{N}_](?:[:./-]?[\p{L}\p{N}_])*)/gu;
const CITATION = /\[[^[\]@]*@[^[\]]*\]/g;

/** What other notes and tools point at, and so must survive: footnote marks, citation keys and block ids. */
const marksIn = (text: string): string[] => [
  ...matchesInProse(text, FOOTNOTE_MARK).map(([mark]) => mark),
  ...[CITATION_KEY, BLOCK_ID]
    .flatMap((pattern) => matchesInProse(text, pattern))
    .map(([, mark = ""]) => mark),
];

/** Equal for passages that differ only in their marks. */
const wordingOf = (passage: string): string =>
  [FOOTNOTE_MARK, CITATION, BLOCK_ID, /\s+/g].reduce(
    (text, mark) => text.replace(mark, ""),
    passage,
  );

/** A text's blocks, each with the space before it. An id on a line of its own goes with the block it names. */
function passagesOf(text: string): { gap: string; source: string }[] {
  const passages: { gap: string; source: string }[] = [];
  for (const { gap, source } of blocksOf(text)) {
    const last = passages.at(-1);
    if (last && source.replace(BLOCK_ID, "") === "") last.source += gap + source;
    else passages.push({ gap, source });
  }
  return passages;
}

/**
 * Puts back, as its author wrote it, each passage of the bodies whose mark the parts lack: over a copy
 * that has lost only marks, or else at the end of its section. Null when none is lacking.
 */
export function withAllMarks(parts: readonly Part[], bodies: readonly Body[]): Part[] | null {
  const drafts = parts.map(({ heading, text }) => ({ heading, passages: passagesOf(text) }));
  const byHeading = new Map(drafts.map((draft) => [nameKey(draft.heading), draft]));
  const byWording = new Map(
    drafts.flatMap(({ passages }) =>
      passages.map((passage) => [wordingOf(passage.source), passage]),
    ),
  );
  const present = new Set(parts.flatMap(({ heading, text }) => [heading, text].flatMap(marksIn)));
  const markCount = present.size;

  for (const { heading, text } of bodies.flatMap((body) => partsOf(body.text))) {
    for (const { source } of passagesOf(text)) {
      const marks = marksIn(source);
      if (marks.every((mark) => present.has(mark))) continue;
      for (const mark of marks) present.add(mark);
      const copy = byWording.get(wordingOf(source));
      if (copy && marksIn(copy.source).every((mark) => marks.includes(mark))) {
        copy.source = source;
        continue;
      }
      const draft = byHeading.get(nameKey(heading)) ?? { heading, passages: [] };
      if (!byHeading.has(nameKey(heading))) drafts.push(draft);
      byHeading.set(nameKey(heading), draft);
      draft.passages.push({ gap: "\n\n", source });
    }
  }
  if (present.size === markCount) return null;
  return drafts.map(({ heading, passages }) => ({
    heading,
    text: passages
      .map(({ gap, source }) => gap + source)
      .join("")
      .trim(),
  }));
}
