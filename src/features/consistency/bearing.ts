import { GAP } from "../../core/evidence/quotable-text";
import { noteNameOf } from "../../core/notes/names";
import { estimateTokens } from "../../core/notes/token-estimate";
import { best } from "../../core/ports/lists";
import { passagesOf, type NotePassage } from "../../core/search/passages";
import { textRanker } from "../../core/search/rank-texts";
import { searchWordsIn } from "../../core/search/words";
import type { CheckSource } from "./sources";

/** How many related notes a change is compared with, and how many tokens of each. */
export const MOST_COMPARED = 3;
export const TOKENS_OF_EACH = 500;

type Scored = Readonly<{ passage: NotePassage; score: number }>;

const withHeading = ({ heading, text }: NotePassage): string =>
  heading === null ? text : `## ${heading}\n\n${text}`;

/** The best passages that fit, in the note's order. The very best goes however long it is. */
function excerptOf(scored: readonly Scored[]): string {
  const taken: NotePassage[] = [];
  let room = TOKENS_OF_EACH;
  for (const { passage } of [...scored].sort((a, b) => b.score - a.score)) {
    room -= estimateTokens(withHeading(passage));
    if (room < 0 && taken.length > 0) break;
    taken.push(passage);
  }
  return taken
    .sort((a, b) => a.start - b.start)
    .map(withHeading)
    .join(`\n\n${GAP}\n\n`);
}

/**
 * Of some related notes, the few that bear most on a change: a short one whole, and a long one by its
 * closest passages. Those that the change links to or names come first, and equals keep their order.
 */
export function bearingOn(
  change: Readonly<{ text: string; linksTo: ReadonlySet<string> }>,
  related: readonly CheckSource[],
): CheckSource[] {
  const passages = related.flatMap(({ path, text }) => passagesOf(path, text));
  const rank = textRanker(passages.map((one) => `${noteNameOf(one.path)}\n${withHeading(one)}`));
  const scores = rank(change.text);
  const scoredIn = ({ path }: CheckSource): Scored[] =>
    passages.flatMap((passage, at) =>
      passage.path === path ? { passage, score: scores[at] ?? 0 } : [],
    );
  const highest = (all: readonly number[]): number => all.reduce((a, b) => Math.max(a, b), 0);
  const said = new Set(searchWordsIn(change.text).map(({ term }) => term));
  const isNamed = (path: string): boolean => {
    const name = searchWordsIn(noteNameOf(path)).filter(({ kind }) => kind === "full");
    return name.length > 0 && name.every(({ term }) => said.has(term));
  };
  const lead = highest(scores) + 1;
  const merits = related.map(
    (source) =>
      highest(scoredIn(source).map(({ score }) => score)) +
      (change.linksTo.has(source.path) || isNamed(source.path) ? lead : 0),
  );
  return best(related, merits, MOST_COMPARED).map((source) => {
    const scored = scoredIn(source);
    const isShort = estimateTokens(source.text) <= TOKENS_OF_EACH || scored.length === 0;
    return isShort ? source : { ...source, text: excerptOf(scored), cutFrom: source.text };
  });
}
