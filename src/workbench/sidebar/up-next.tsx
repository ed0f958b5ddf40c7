import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSignal } from "@preact/signals";
import type { TaskRecord } from "../../core/queue/task";
import { attempt } from "../attempt";
import { Paged } from "../paged";
import { sidebarWords, useWords } from "../words";
import { useWorkbench } from "../workbench";
import { idsOf, layOut } from "./queue-layout";
import { TaskRow } from "./task-row";

/** Our own type, so that a row dropped on a note inserts nothing. */
const DRAG_TYPE = "application/x-cognitive-razor-task";

export interface UpNextProps {
  readonly tasks: readonly TaskRecord[];
  readonly running: readonly TaskRecord[];
  readonly isPaused: boolean;
}

/** The tasks to come, reordered by dragging, by Alt with an arrow, or from their menus. */
export function UpNext({ tasks, running, isPaused }: UpNextProps): VNode {
  const workbench = useWorkbench();
  const { queue } = workbench.razor;
  const { queue: say } = useWords(sidebarWords);
  const dragged = useRef<string | null>(null);
  /** The gap that a drop would fill: the index of the row after it. */
  const gap = useSignal<number | null>(null);

  // An element that is moved in the document loses focus.
  const list = useRef<HTMLDivElement>(null);
  const focused = list.current?.querySelector<HTMLElement>(":focus");
  useLayoutEffect(() => focused?.focus(), [idsOf(tasks.slice(0, 200)).join()]);

  const move = (taskId: string, before: TaskRecord | undefined): void =>
    attempt(workbench, () => queue.move(taskId, before?.taskId ?? null));

  function shift(taskId: string, by: -1 | 1): void {
    const { upNext } = layOut(queue.view());
    const to = upNext.findIndex((task) => task.taskId === taskId) + by;
    if (upNext[to]) move(taskId, upNext[by > 0 ? to + 1 : to]);
  }

  function waitsFor({ status, reason, notBefore, targetId }: TaskRecord): string | undefined {
    if (status === "Paused") return reason?.code === "interrupted" ? say.waits.restart : undefined;
    if (isPaused) return say.waits.pause;
    if (notBefore !== null)
      return say.waits.retry(new Date(notBefore).toLocaleTimeString(workbench.words.language));
    return running.some((task) => task.targetId === targetId) ? say.waits.note : say.waits.slot;
  }

  const row = (task: TaskRecord, index: number): VNode => (
    <TaskRow
      key={task.taskId}
      task={task}
      waitsFor={waitsFor(task)}
      moves={[
        ...(index > 0
          ? [{ title: say.moveUp, icon: "arrow-up", run: () => shift(task.taskId, -1) }]
          : []),
        ...(index < tasks.length - 1
          ? [{ title: say.moveDown, icon: "arrow-down", run: () => shift(task.taskId, 1) }]
          : []),
      ]}
      item={{
        draggable: true,
        class: `razor-item razor-task${gap.value === index ? " is-below-gap" : ""}${gap.value === index + 1 ? " is-above-gap" : ""}`,
        onKeyDown(event) {
          if (!event.altKey || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
          event.preventDefault();
          shift(task.taskId, event.key === "ArrowUp" ? -1 : 1);
        },
        onDragStart(event) {
          dragged.current = task.taskId;
          event.dataTransfer?.setData(DRAG_TYPE, task.taskId);
        },
        onDragOver(event) {
          if (dragged.current === null) return;
          event.preventDefault();
          const { top, height } = event.currentTarget.getBoundingClientRect();
          gap.value = event.clientY < top + height / 2 ? index : index + 1;
        },
        onDrop(event) {
          if (dragged.current === null || gap.value === null) return;
          event.preventDefault();
          move(dragged.current, tasks[gap.value]);
        },
        onDragEnd() {
          [dragged.current, gap.value] = [null, null];
        },
      }}
    />
  );
  return (
    <div ref={list}>
      <Paged items={tasks} first={8}>
        {row}
      </Paged>
    </div>
  );
}
