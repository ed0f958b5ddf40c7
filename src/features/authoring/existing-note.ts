import { displayNameOf } from "../../core/notes/concept-names";
import type { NoteEntry } from "../../core/notes/note-index";
import type { Vocabulary } from "../../core/words/vocabulary";
import type { CreationWish } from "./next-step";
import { authoringWords } from "./words";

/** What can be done with a concept's note, in place of writing a second. */
export type NoteUse = "open" | "adopt" | "generate" | "extend";

/** A Stub has nothing to revise yet, so it is offered its body. */
export function usesOf({ node, fault }: NoteEntry): NoteUse[] {
  if (fault) return ["open"];
  if (!node) return ["open", "adopt", "extend"];
  return ["open", node.nodeState === "Stub" ? "generate" : "extend"];
}

/** The instruction of the revision that extends a note with what was meant for a new one. */
export function extensionOf(
  note: NoteEntry,
  { sources = [], guidance = "" }: Pick<CreationWish, "sources" | "guidance">,
  words: Vocabulary,
): string {
  const { instruction } = authoringWords(words).known;
  return `${instruction(displayNameOf(note), sources.length > 0)} ${guidance}`.trim();
}
