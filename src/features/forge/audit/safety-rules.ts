import {
  isGranted,
  ownerOf,
  seeksEvidence,
  stopsAfter,
  typeOf,
  writes,
  type Step,
  type WorkflowDraft,
} from "../contract";
import { reachable } from "../graph";
import type { AuditContext, Flaw } from "./rule";

/** Whether the step answers yes or no, and the answer decides where the run goes. */
export function judges(draft: WorkflowDraft, { id }: Step): boolean {
  const exits = draft.edges.filter(({ source }) => source === id);
  const stops = stopsAfter(draft, id);
  const hasChoice = new Set(exits.map(({ target }) => target)).size + stops.length > 1;
  return (
    hasChoice &&
    [...exits, ...stops].some(
      ({ condition }) =>
        condition &&
        ownerOf(condition.field) === id &&
        typeOf(draft, condition.field) === "boolean",
    )
  );
}

export function* safetyRules(draft: WorkflowDraft, { allowed }: AuditContext): Iterable<Flaw> {
  const { nodes, edges } = draft;
  for (const step of nodes) {
    for (const tool of new Set(step.tools)) {
      if (!isGranted(draft, step, tool)) yield { rule: "beyond-grant", step: step.id, tool };
      if (allowed && !allowed.tools.includes(tool))
        yield { rule: "beyond-requirement", step: step.id, tool };
    }
  }
  // A step that reads the web may have been talked round by it, so it is no guard.
  const guards = nodes
    .filter((step) => judges(draft, step) && !seeksEvidence(step))
    .map(({ id }) => id);
  const unguarded = edges.filter(({ source }) => !guards.includes(source));
  for (const { id } of nodes.filter(seeksEvidence)) {
    const tainted = reachable(unguarded, id).add(id);
    for (const writer of nodes.filter((step) => writes(step) && tainted.has(step.id)))
      yield { rule: "unguarded-write", step: id, writer: writer.id };
  }
}
