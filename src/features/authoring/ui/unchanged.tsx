import type { VNode } from "preact";
import type { TaskRecord } from "../../../core/queue/task";
import type { Views } from "../../../workbench/feature";
import { useLoaded } from "../../../workbench/hooks";
import { useWorkbench } from "../../../workbench/workbench";
import { changedNothing, whyUnchanged } from "../revision/task";
import { authoringWords } from "../words";

/** Keeps what the notice said of a revision that changed nothing. */
export const unchangedInHistory: Views["result"] = (task) =>
  changedNothing(task) ? <Unchanged task={task} /> : null;

function Unchanged({ task }: Readonly<{ task: TaskRecord }>): VNode {
  const { razor, words } = useWorkbench();
  const { value: why } = useLoaded(() => whyUnchanged(razor, task), [task.taskId]);
  return <div class="razor-muted">{authoringWords(words).notices.unchanged(task.label, why)}</div>;
}
