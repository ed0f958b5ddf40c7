import type { NoteEntry } from "../notes/note-index";
import { append } from "../ports/lists";
import { termsOf } from "./terms";

/** A term of a note's name counts fully; one of its tags or definition counts for this much. */
const CONTEXT_WEIGHT = 0.4;
/** Notes that score below this share of the best are noise. */
const MIN_SHARE_OF_BEST = 0.25;

const weightsByEntry = new WeakMap<NoteEntry, Map<string, number>>();

/** Scaled so that a long name or definition does not outscore a short one by length alone. */
function termWeights(entry: NoteEntry): Map<string, number> {
  const known = weightsByEntry.get(entry);
  if (known) return known;
  const weights = new Map<string, number>();
  const add = (text: string, weight: number): void => {
    const terms = termsOf(text);
    const share = weight / Math.sqrt(terms.size);
    for (const term of terms) weights.set(term, Math.max(weights.get(term) ?? 0, share));
  };
  for (const name of [entry.name, ...entry.aliases]) add(name, 1);
  add(entry.tags.join(" "), CONTEXT_WEIGHT);
  add(entry.node?.definition ?? "", CONTEXT_WEIGHT);
  weightsByEntry.set(entry, weights);
  return weights;
}

/** The notes whose names, tags and definitions share the most telling words with `text`, best first. */
export function relatedNotes(
  text: string,
  notes: readonly NoteEntry[],
  limit: number,
): NoteEntry[] {
  const query = termsOf(text);
  const hitsByTerm = new Map<string, [NoteEntry, number][]>();
  for (const entry of notes) {
    for (const [term, weight] of termWeights(entry)) {
      if (query.has(term)) append(hitsByTerm, term, [entry, weight]);
    }
  }

  const scores = new Map<NoteEntry, number>();
  for (const hits of hitsByTerm.values()) {
    const rarity = Math.log(1 + notes.length / hits.length);
    for (const [entry, weight] of hits)
      scores.set(entry, (scores.get(entry) ?? 0) + weight * rarity);
  }
  const ranked = [...scores].sort(([a, x], [b, y]) => y - x || (a.path < b.path ? -1 : 1));
  const floor = (ranked[0]?.[1] ?? 0) * MIN_SHARE_OF_BEST;
  return ranked
    .slice(0, limit)
    .filter(([, score]) => score >= floor)
    .map(([entry]) => entry);
}
