import type { NoteEntry } from "../../core/notes/note-index";

/** What can be done with a concept's note, in place of writing a second. */
export type NoteUse = "open" | "adopt" | "generate" | "extend";

/** A Stub has nothing to revise yet, so it is offered its body. */
export function usesOf({ node, fault }: NoteEntry): NoteUse[] {
  if (fault) return ["open"];
  if (!node) return ["open", "adopt", "extend"];
  return ["open", node.nodeState === "Stub" ? "generate" : "extend"];
}
