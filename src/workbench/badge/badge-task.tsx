import type { VNode } from "preact";
import { isHeld, type TaskRecord, type TaskStatus } from "../../core/queue/task";
import { Icon } from "../controls";
import { FixButton } from "../sidebar/problem-fix";
import { editorWords } from "../words";
import { useWorkbench } from "../workbench";

const ICONS: Partial<Record<TaskStatus, string>> = {
  Running: "loader-2",
  Paused: "pause",
  Failed: "alert-circle",
};

/** The badge's line for the note's task: how it stands, why, and the way on. */
export function BadgeTask({ task }: Readonly<{ task: TaskRecord }>): VNode {
  const { razor, words } = useWorkbench();
  const { badge } = editorWords(words);
  const { taskId, status, reason } = task;
  const [failed, held] = [status === "Failed", isHeld(task)];
  const button = (title: string, method: "resume" | "cancel"): VNode => (
    <FixButton class="razor-link" label={title} run={() => razor.queue[method]([taskId])} />
  );
  return (
    <div class="razor-row razor-badge-line" data-tone={failed ? "error" : undefined}>
      <Icon name={ICONS[status] ?? "clock"} spins={status === "Running"} />
      <span role="status">
        <strong>
          {words.task(task)}
          {!held && ` · ${words.statuses[status]}`}
        </strong>{" "}
        {reason && words.problem(reason)}
      </span>
      {failed && button(badge.retry, "resume")}
      {status === "Paused" && !held && button(badge.resume, "resume")}
      {!held && button(failed ? badge.dismiss : badge.cancel, "cancel")}
    </div>
  );
}
