import type { Corpus } from "./corpus";
import { bucketIn, BUCKETS, INITIALS_LINE, KEY_LINE, lineIn, NAME_LINE } from "./digest";

/** Each note follows its rarest terms to this many other notes in all, so a scan grows as the vault does. */
const VISITS_PER_NOTE = 600;
const MAX_NOTES_PER_TERM = 200;
const INITIALS_WEIGHT = 3;
/** What stands in for a word's weight. A whole name or text in common outweighs any words. */
const WEIGHTS_BY_LINE: Readonly<Record<number, number>> = {
  [KEY_LINE]: 100,
  [INITIALS_LINE]: INITIALS_WEIGHT,
  [NAME_LINE]: 1.5,
};

type Term = Readonly<{ bucket: number; holders: number; vote: number; isInitials: boolean }>;

/** Finds, for some notes, the few others that are worth comparing in full. */
export class CandidateFinder {
  /** For each wanted term, where its notes end in `postings`; 0 for the rest. */
  private readonly ends = new Uint32Array(BUCKETS);
  /** Each is twice a note, plus 1 where the term is only its initials. */
  private readonly postings: Uint32Array;
  private readonly votes: Float32Array;

  /** Only the terms of `askers` are indexed, so that a few changed notes cost one quick pass. */
  constructor(
    private readonly corpus: Corpus,
    askers: readonly number[],
  ) {
    const { ends } = this;
    const { numbers } = corpus;
    const wanted = new Uint8Array(BUCKETS / 8);
    let total = 1;
    for (const note of askers) {
      for (let at = corpus.firstEntry(note), end = corpus.end(note); at < end; at++) {
        const bucket = bucketIn(numbers[at] ?? 0);
        if (ends[bucket] !== 0 || !this.isTelling(bucket)) continue;
        wanted[bucket >>> 3] = (wanted[bucket >>> 3] ?? 0) | (1 << (bucket & 7));
        ends[bucket] = total;
        total += corpus.notesWith(bucket);
      }
    }
    const postings = new Uint32Array(total);
    for (let note = 0; note < corpus.size; note++) {
      for (let at = corpus.firstEntry(note), end = corpus.end(note); at < end; at++) {
        const bucket = bucketIn(numbers[at] ?? 0);
        if (((wanted[bucket >>> 3] ?? 0) & (1 << (bucket & 7))) === 0) continue;
        const next = ends[bucket] ?? 0;
        postings[next] = 2 * note + Number(lineIn(numbers[at] ?? 0) === INITIALS_LINE);
        ends[bucket] = next + 1;
      }
    }
    this.postings = postings;
    this.votes = new Float32Array(corpus.size);
  }

  /** Best first. `note` is one of the askers. */
  find(note: number, limit: number): number[] {
    const { corpus, votes, postings } = this;
    const met: number[] = [];
    let visits = 0;
    for (const { bucket, holders, vote, isInitials } of this.tellingTerms(note)) {
      if (visits >= VISITS_PER_NOTE) break;
      visits += holders;
      const end = this.ends[bucket] ?? 0;
      for (let at = end - holders; at < end; at++) {
        const posting = postings[at] ?? 0;
        const other = posting >>> 1;
        const meetsInitials = (posting & 1) === 1;
        if (isInitials && meetsInitials) continue;
        if (votes[other] === 0) met.push(other);
        votes[other] =
          (votes[other] ?? 0) + (meetsInitials ? Math.min(vote, INITIALS_WEIGHT) : vote);
      }
    }

    const best: { other: number; rank: number }[] = [];
    for (const other of met) {
      const rank = (votes[other] ?? 0) / Math.sqrt(corpus.termCount(other));
      votes[other] = 0;
      if (other === note || rank <= (best[limit - 1]?.rank ?? 0)) continue;
      best.splice(best.findLastIndex((kept) => kept.rank >= rank) + 1, 0, { other, rank });
      if (best.length > limit) best.pop();
    }
    return best.map(({ other }) => other);
  }

  private isTelling(bucket: number): boolean {
    const holders = this.corpus.notesWith(bucket);
    return holders > 1 && holders <= MAX_NOTES_PER_TERM;
  }

  /** The heaviest first. */
  private tellingTerms(note: number): Term[] {
    const { corpus } = this;
    corpus.weigh(note);
    const terms: Term[] = [];
    for (let at = corpus.firstEntry(note), end = corpus.end(note); at < end; at++) {
      const entry = corpus.numbers[at] ?? 0;
      const bucket = bucketIn(entry);
      if (!this.isTelling(bucket)) continue;
      const line = lineIn(entry);
      const weight = line < NAME_LINE ? corpus.weights[at] : WEIGHTS_BY_LINE[line];
      if (!weight) continue;
      const vote = weight * corpus.rarity(bucket);
      terms.push({
        bucket,
        holders: corpus.notesWith(bucket),
        vote,
        isInitials: line === INITIALS_LINE,
      });
    }
    return terms.sort((a, b) => b.vote - a.vote);
  }
}
