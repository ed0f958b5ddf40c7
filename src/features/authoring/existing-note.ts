import { displayNameOf } from "../../core/notes/concept-names";
import type { NoteEntry } from "../../core/notes/note-index";
import { heldBodyTask, type TaskRecord } from "../../core/queue/task";
import type { Vocabulary } from "../../core/words/vocabulary";
import type { CreationWish } from "./next-step";
import { authoringWords } from "./words";

/** What can be done with a concept's note, in place of writing a second. */
export type NoteUse = "open" | "adopt" | "generate" | "review" | "extend";

/** A Stub has nothing to revise yet, so it is offered its body: the one that is held among `tasks`, or a new one. */
export function usesOf({ node, fault }: NoteEntry, tasks: readonly TaskRecord[]): NoteUse[] {
  if (fault) return ["open"];
  if (!node) return ["open", "adopt", "extend"];
  if (heldBodyTask(tasks, node.nodeId)) return ["open", "review"];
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
