import type { Corpus } from "./corpus";
import { BUCKETS, bucketIn, KEY_LINE, lineIn, NAME_LINE } from "./digest";

/** Each note follows its rarest terms to this many other notes in all, so a scan grows as the vault does. */
const VISITS_PER_NOTE = 600;
const MAX_NOTES_PER_TERM = 200;
/** A whole name or a whole text in common outweighs any words. */
const KEY_VOTE = 100;
const NAME_WORD_VOTE = 2;

/** Finds, for some notes, the few others that are worth comparing in full. */
export class CandidateFinder {
  /** For each wanted term, where its notes end in `postings`; 0 for the rest. */
  private readonly ends = new Uint32Array(BUCKETS);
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
        postings[next] = note;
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
    for (const { bucket, holders, vote } of this.tellingTerms(note)) {
      if (visits >= VISITS_PER_NOTE) break;
      visits += holders;
      const end = this.ends[bucket] ?? 0;
      for (let at = end - holders; at < end; at++) {
        const other = postings[at] ?? 0;
        if (votes[other] === 0) met.push(other);
        votes[other] = (votes[other] ?? 0) + vote;
      }
    }

    const best: { other: number; rank: number }[] = [];
    for (const other of met) {
      const rank = (votes[other] ?? 0) / Math.sqrt(corpus.end(other) - corpus.firstEntry(other));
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
  private tellingTerms(note: number): { bucket: number; holders: number; vote: number }[] {
    const { corpus } = this;
    corpus.weigh(note);
    const terms = [];
    for (let at = corpus.firstEntry(note), end = corpus.end(note); at < end; at++) {
      const entry = corpus.numbers[at] ?? 0;
      const bucket = bucketIn(entry);
      if (!this.isTelling(bucket)) continue;
      const rarity = corpus.rarity(bucket);
      const line = lineIn(entry);
      const weight =
        line === KEY_LINE
          ? KEY_VOTE
          : line === NAME_LINE
            ? NAME_WORD_VOTE * rarity
            : (corpus.weights[at] ?? 0);
      if (weight > 0)
        terms.push({ bucket, holders: corpus.notesWith(bucket), vote: weight * rarity });
    }
    return terms.sort((a, b) => b.vote - a.vote);
  }
}
