import { unitVector, type Embedder } from "../ports/embedder";
import { best } from "../ports/lists";
import { textRanker } from "../search/rank-texts";
import type { Passage, Query } from "./source";

/** How many of the best passages by their words are also compared by meaning. */
const SHORTLIST = 48;
/** A passage about the note's subject beats one that shares as little with the claim, and no other. */
const SUBJECT_WEIGHT = 0.2;
/** The words near a claim name its subject more surely than the note does. */
const CONTEXT_WEIGHT = 0.3;
/** Beside meaning, which counts 1. */
const WORD_WEIGHT = 0.5;

const WORD = /[\p{L}\p{N}]+/gu;

/**
 * With its source's title, once. Every passage of a source is about that, and one that only repeats the name
 * must not outrank "He was born in Suffolk".
 */
function rankedForm({ origin: { title }, under = [], text }: Passage): string {
  const named = new Set(title.toLowerCase().match(WORD));
  const own = [...under.slice(-2), text].join("\n");
  return `${title}\n${own.replace(WORD, (word) => (named.has(word.toLowerCase()) ? "" : word))}`;
}

/** The passages most likely to settle a claim, best first. With no embedder, by their words alone. */
export async function selectPassages<Found extends Passage>(
  { subject, claim, context = "" }: Query,
  retrieved: readonly Found[],
  options: Readonly<{ count: number; embedder: Embedder | null; signal: AbortSignal }>,
): Promise<Found[]> {
  const { count, embedder, signal } = options;
  // The same row says something else in another note, or under another heading.
  const keyOf = ({ origin, under = [], text }: Passage): string =>
    [origin.title, ...under, text].join("\n");
  const passages = [...new Map(retrieved.map((passage) => [keyOf(passage), passage])).values()];
  const match = textRanker(passages.map(rankedForm));
  const [bySubject, byContext] = [match(subject), match(context)];
  const byWords = match(claim).map(
    (score, at) =>
      score + SUBJECT_WEIGHT * (bySubject[at] ?? 0) + CONTEXT_WEIGHT * (byContext[at] ?? 0),
  );
  if (!embedder || passages.length === 0) return best(passages, byWords, count);

  const shortlist = best(passages, byWords, SHORTLIST);
  const wordScores = standardised(best(byWords, byWords, SHORTLIST));
  const texts = shortlist.map(({ text }) => text);
  const byMeaning = standardised(await closenessTo(claim, texts, embedder, signal));
  const blended = byMeaning.map((score, at) => score + WORD_WEIGHT * (wordScores[at] ?? 0));
  return best(shortlist, blended, count);
}

async function closenessTo(
  claim: string,
  texts: readonly string[],
  embedder: Embedder,
  signal: AbortSignal,
): Promise<number[]> {
  // To the built-in model, a first line is a title.
  const lines = [claim, ...texts].map((text) => text.replace(/\s+/g, " "));
  const vectors: Float32Array[] = [];
  for (let at = 0; at < lines.length; at += embedder.batchSize) {
    vectors.push(
      ...(await embedder.embed(lines.slice(at, at + embedder.batchSize), signal)).vectors,
    );
  }
  // All the passages are on one topic. Taking away their mean leaves what sets each apart.
  const mean = vectors[0]?.map(
    (_, at) => vectors.slice(1).reduce((sum, vector) => sum + (vector[at] ?? 0), 0) / texts.length,
  );
  const [wanted, ...others] = vectors.map((vector) =>
    unitVector(vector.map((x, at) => x - (mean?.[at] ?? 0))),
  );
  return others.map(
    (vector) => vector?.reduce((sum, x, at) => sum + x * (wanted?.[at] ?? 0), 0) ?? 0,
  );
}

/** In standard deviations from their mean, so that scores of two kinds can be added. */
function standardised(scores: readonly number[]): number[] {
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const variance = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / scores.length;
  return scores.map((score) => (score - mean) / (Math.sqrt(variance) || 1));
}
