import { GAP } from "../../core/evidence/quotable-text";
import { noteNameOf } from "../../core/notes/names";
import { estimateTokens } from "../../core/notes/token-estimate";
import { best } from "../../core/ports/lists";
import { passagesOf, type NotePassage } from "../../core/search/passages";
import { textRanker } from "../../core/search/rank-texts";
import { searchWordsIn } from "../../core/search/words";
import type { CheckSource } from "./sources";

/** How many related notes a change is compared with as a whole, and how many tokens of each. */
export const COMPARED_WITH_WHOLE = 3;
export const TOKENS_OF_EACH = 500;
/** How many more such readings its parts may add, and how many of those parts are looked at. */
const MORE_FOR_PARTS = 5;
const MOST_PARTS = 100;

/** Some new text, and the notes that it links to. */
export type NewWording = Readonly<{ text: string; linksTo: ReadonlySet<string> }>;

type Scored = Readonly<{ passage: NotePassage; score: number }>;

/** One related note, as it bears on one statement. Its passages have the best first. */
type Reading = Readonly<{ source: CheckSource; merit: number; scored: readonly Scored[] }>;

const withHeading = ({ heading, text }: NotePassage): string =>
  heading === null ? text : `## ${heading}\n\n${text}`;

/** The best passages that fit. The very best goes however long it is. */
function passagesRead({ scored }: Reading): NotePassage[] {
  const taken: NotePassage[] = [];
  let room = TOKENS_OF_EACH;
  for (const { passage } of scored) {
    room -= estimateTokens(withHeading(passage));
    if (room < 0 && taken.length > 0) break;
    taken.push(passage);
  }
  return taken;
}

const closest = (readings: readonly Reading[], count: number): Reading[] =>
  best(
    readings,
    readings.map(({ merit }) => merit),
    count,
  );

/** Notes that a statement links to or names have the most merit. */
function readerOf(related: readonly CheckSource[]): (statement: NewWording) => Reading[] {
  const passages = related.flatMap(({ path, text }) => passagesOf(path, text));
  const rank = textRanker(passages.map((one) => `${noteNameOf(one.path)}\n${withHeading(one)}`));
  return ({ text, linksTo }) => {
    const scores = rank(text);
    const ranked = passages
      .map((passage, at) => ({ passage, score: scores[at] ?? 0 }))
      .sort((a, b) => b.score - a.score);
    const said = new Set(searchWordsIn(text).map(({ term }) => term));
    const isNamed = (path: string): boolean => {
      const name = searchWordsIn(noteNameOf(path)).filter(({ kind }) => kind === "full");
      return name.length > 0 && name.every(({ term }) => said.has(term));
    };
    const lead = (ranked[0]?.score ?? 0) + 1;
    return related.map((source) => {
      const scored = ranked.filter(({ passage }) => passage.path === source.path);
      const isMeant = linksTo.has(source.path) || isNamed(source.path);
      return { source, scored, merit: (scored[0]?.score ?? 0) + (isMeant ? lead : 0) };
    });
  };
}

/**
 * Of some related notes, the few that bear most on a change: a short one whole, and a long one by its
 * closest passages. Each of its `parts` adds its own closest note, which the rest would drown.
 */
export function bearingOn(
  whole: NewWording,
  parts: readonly NewWording[],
  related: readonly CheckSource[],
): CheckSource[] {
  const readingsFor = readerOf(related);
  const read = new Map<CheckSource, Set<NotePassage>>();
  const take = (reading: Reading): void =>
    void read.set(
      reading.source,
      new Set([...(read.get(reading.source) ?? []), ...passagesRead(reading)]),
    );
  for (const reading of closest(readingsFor(whole), COMPARED_WITH_WHOLE)) take(reading);

  const ofParts = parts.slice(0, MOST_PARTS).flatMap((part) => closest(readingsFor(part), 1));
  let left = MORE_FOR_PARTS;
  for (const reading of closest(ofParts, ofParts.length)) {
    const [first] = reading.scored;
    if (reading.merit === 0 || !first || read.get(reading.source)?.has(first.passage)) continue;
    if (left-- > 0) take(reading);
  }

  return [...read].map(([source, passages]) => {
    if (estimateTokens(source.text) <= TOKENS_OF_EACH || passages.size === 0) return source;
    const inOrder = [...passages].sort((a, b) => a.start - b.start);
    const text = inOrder.map(withHeading).join(`\n\n${GAP}\n\n`);
    return { ...source, text, cutFrom: source.text };
  });
}
