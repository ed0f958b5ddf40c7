import { diffArrays } from "diff";
import { piecesIn } from "../notes/wording";

export type Span = Readonly<{ text: string; isChanged: boolean }>;

/** Diffing is quadratic in the number of changed words. */
const MAX_CHANGED_WORDS = 200;
/** With less in common than this share, marks on single words are only noise. */
const MIN_SHARED = 0.3;

/** Both sides of a change, with the words that differ marked. A rewrite gets no marks. */
export function wordDiff(before: string, after: string): { removed: Span[]; added: Span[] } {
  const changes =
    before && after
      ? diffArrays(piecesIn(before), piecesIn(after), { maxEditLength: MAX_CHANGED_WORDS })
      : [];
  const parts = (changes ?? []).map((change) => ({ ...change, value: change.value.join("") }));
  const shared = parts
    .filter(({ added, removed }) => !added && !removed)
    .reduce((sum, { value }) => sum + value.trim().length, 0);
  if (shared <= MIN_SHARED * Math.min(before.length, after.length)) {
    return {
      removed: [{ text: before, isChanged: false }],
      added: [{ text: after, isChanged: false }],
    };
  }
  const without = (side: "added" | "removed"): Span[] =>
    joinPhrases(
      parts
        .filter((part) => !part[side])
        .map(({ value, added, removed }) => ({ text: value, isChanged: added || removed })),
    );
  return { removed: without("added"), added: without("removed") };
}

/** Changed words with only a space between them read as one change. */
function joinPhrases(spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const [index, span] of spans.entries()) {
    const last = joined.at(-1);
    const isBridge = span.text === " " && last?.isChanged === true && spans[index + 1]?.isChanged;
    const isChanged = span.isChanged || isBridge === true;
    const start = last?.isChanged === isChanged ? (joined.pop()?.text ?? "") : "";
    joined.push({ text: start + span.text, isChanged });
  }
  return joined;
}
