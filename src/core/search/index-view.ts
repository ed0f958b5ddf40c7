import { fingerprint } from "./fingerprint";
import { passageAt, shownOf, type NotePassage } from "./passages";
import { Ranker } from "./ranker";
import { placeIn, type IndexedNote, type IndexSegment } from "./segment";
import { FIRST_PASSAGE } from "./word-table";

/** A note with no body gives one hit, whose `text` is empty. Scores compare only within one search. */
export type SearchHit = NotePassage & Readonly<{ score: number }>;

export type RankedNote = Readonly<{ number: number; path: string; score: number }>;

/** Most searches want no more notes, so the rest are sorted only on demand. */
const FIRST_ROUND = 32;

/** The index at one moment, with its notes numbered through. */
export class IndexView {
  readonly notes: readonly IndexedNote[];
  readonly ranker: Ranker;

  constructor(readonly segments: readonly IndexSegment[]) {
    this.notes = segments.flatMap(({ notes }) => notes);
    this.ranker = new Ranker(segments);
  }

  get passageCount(): number {
    return (this.ranker.firstTexts.at(-1) ?? 0) - FIRST_PASSAGE * this.notes.length;
  }

  /** The notes that score above 0. Ties go by path, so the order does not depend on the index's history. */
  *bestFirst(scores: Float32Array): Generator<RankedNote> {
    const rising = scores.slice().sort();
    for (let count = FIRST_ROUND, ceiling = Infinity; ceiling > 0; count *= 8) {
      const floor = rising[rising.length - count] ?? 0;
      const round: RankedNote[] = [];
      scores.forEach((score, number) => {
        if (score > 0 && score >= floor && score < ceiling)
          round.push({ number, path: this.notes[number]?.path ?? "", score });
      });
      yield* round.sort((a, b) => b.score - a.score || (a.path < b.path ? -1 : 1));
      ceiling = floor;
    }
  }

  isCurrent({ number }: RankedNote, text: string): boolean {
    return this.notes[number]?.version === fingerprint(text);
  }

  /** A note's best passages, cut from its current text; or its opening, if it was found by something else. */
  hitsIn(note: RankedNote, text: string, textScores: Float32Array, count: number): SearchHit[] {
    const [first = 0, end = 0] = this.ranker.firstTexts.subarray(note.number, note.number + 2);
    const ranked = Array.from(textScores.subarray(first + FIRST_PASSAGE, end), (own, passage) => ({
      ...{ own, passage },
    }))
      .filter(({ own }) => own > 0)
      .sort((a, b) => b.own - a.own);
    const [best = { own: 1, passage: 0 }, ...others] = ranked;
    const shown = shownOf(note.path, text);
    let position = note.number;
    for (const segment of this.segments) {
      if (position < segment.notes.length) {
        return [best, ...others].slice(0, count).map(({ own, passage }) => ({
          ...passageAt(note.path, shown, placeIn(segment, position, passage)),
          score: (note.score * (1 + own / best.own)) / 2,
        }));
      }
      position -= segment.notes.length;
    }
    return [];
  }
}
