import { isCanvas } from "../notes/names";
import { isNote, type FileEdit } from "../ports/vault";
import { mergeCanvas, sameCanvas } from "./merge-canvas";
import { mergeNote, type MergeRules } from "./merge-note";
import { mergeText, sameWording, type Overlap } from "./merge-text";

export interface Reconciled {
  readonly after: string | null;
  readonly overlaps: readonly Overlap[];
  /** Some of the edit was left out, for the sake of the user's text. */
  readonly isPartial: boolean;
}

/** Fits one planned edit onto what its file holds now. */
export function reconcile(
  { path, before, after, isBinary }: FileEdit,
  current: string | null,
  rules: MergeRules,
): Reconciled {
  const { prefer } = rules;
  const whole = { after, overlaps: [], isPartial: false };
  if (current === before || current === after) return whole;
  if (before !== null && current !== null && !isBinary) {
    if (after !== null) {
      const texts = { base: before, task: after, user: current };
      if (isNote(path)) {
        const { text, ...rest } = mergeNote(texts, rules);
        return { after: text, ...rest };
      }
      const { text, overlaps } =
        (isCanvas(path) ? mergeCanvas(texts, prefer) : null) ?? mergeText(texts, prefer);
      return { after: text, overlaps, isPartial: overlaps.length > 0 && prefer === "user" };
    }
    if (sameWording(before, current) || (isCanvas(path) && sameCanvas(before, current)))
      return whole;
  }
  return {
    after: prefer === "task" ? after : current,
    overlaps: [{ user: current ?? "", task: after ?? "" }],
    isPartial: prefer === "user",
  };
}
