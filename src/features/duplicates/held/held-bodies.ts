import { mergeNote } from "../../../core/changes/merge-note";
import type { Razor } from "../../../core/engine/razor";
import { nodeInText } from "../../../core/notes/node";
import type { FileText } from "../../../core/notes/relinking/mentions";
import { heldBodyTask } from "../../../core/queue/task";
import { bodyEditIn } from "./body-check";

/** A Stub with the body that is held for it. */
export interface HeldBody extends FileText {
  readonly taskId: string;
  readonly onDisk: string;
  readonly mode?: number;
}

/** Null for a note with no held body. What the user has typed in the Stub since is kept. */
export async function heldBodyOf(
  { queue }: Razor,
  { path, text }: FileText,
): Promise<HeldBody | null> {
  const nodeId = nodeInText(path, text)?.nodeId;
  const task = heldBodyTask(queue.view().tasks, nodeId);
  const proposal = task && (await queue.proposalOf(task.taskId));
  const edit = proposal && bodyEditIn(proposal.changes, task.targetId);
  if (!edit) return null;
  const sides = { base: edit.before, task: edit.after, user: text };
  const merged = mergeNote(sides, { prefer: "user", sparesEdits: false });
  return { path, text: merged.text, taskId: task.taskId, onDisk: text, mode: edit.mode };
}
