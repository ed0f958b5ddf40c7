import type { TaskRecord } from "../../../core/queue/task";
import type { Views } from "../../../workbench/feature";
import { attempt } from "../../../workbench/attempt";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import type { VNode } from "preact";
import { hashJson } from "../../../core/storage/hash";
import type { SourceInput } from "../intake";
import { openInputs, openSource, type OpenSource } from "../plan/open-source";
import { SOURCE_READING } from "../plan/parts";
import { readSourceSchema } from "../plan/reading-task";
import { readingWords } from "../words";
import { OpenDialogs, ReadingDialog, type ReadingDialogProps } from "./reading-dialog";
import { SourcePicker } from "./source-picker";

function openDialog({ shell, words }: Workbench, props: Omit<ReadingDialogProps, "close">): void {
  shell.openDialog({
    title: readingWords(words).dialog.title,
    wide: true,
    content: (close) => <ReadingDialog {...props} close={close} />,
  });
}

/** Extracts these sources at once, so an address must be one that the user has just asked for. */
export const openReading = (workbench: Workbench, inputs: readonly SourceInput[]): void =>
  openDialog(workbench, {
    open: (signal, onProgress) =>
      openInputs(workbench.razor, inputs, undefined, signal, onProgress),
  });

export const openSourcePicker = (workbench: Workbench): void =>
  workbench.shell.openDialog({
    title: readingWords(workbench.words).dialog.title,
    content: (close) => (
      <SourcePicker
        onPick={(input) => {
          close();
          openReading(workbench, [input]);
        }}
      />
    ),
  });

/** Opens the plan of the sources that a task, and the others of its group, have read. */
function openPlanOf(workbench: Workbench, { parentTaskId, taskId }: TaskRecord): void {
  const { razor } = workbench;
  openDialog(workbench, {
    wasRead: true,
    async open(signal) {
      const sources = new Map<string, OpenSource>();
      for (const task of await razor.log.tasksOf(parentTaskId ?? taskId)) {
        const read = readSourceSchema.safeParse(await razor.log.resultOf(task.taskId)).data;
        if (read && !sources.has(hashJson(read)))
          sources.set(hashJson(read), await openSource(razor, read.source, read.language, signal));
      }
      return { sources: [...sources.values()], skipped: [] };
    },
  });
}

function PlanButton({ task }: Readonly<{ task: TaskRecord }>): VNode {
  const workbench = useWorkbench();
  return (
    <div class="razor-fixes">
      <button type="button" onClick={() => openPlanOf(workbench, task)}>
        {readingWords(workbench.words).dialog.showPlan}
      </button>
    </div>
  );
}

export const planInHistory: Views["result"] = (task) =>
  task.taskType === SOURCE_READING ? <PlanButton task={task} /> : null;

/** Tells of each reading that has ended while no dialog waited for it. */
export const announce: Views["announce"] = async (workbench, tasks) => {
  const { razor, shell, words } = workbench;
  const { dialog } = readingWords(words);
  if (razor.get(OpenDialogs).count > 0) return;
  const unfinished = new Set(razor.queue.view().tasks.map(({ parentTaskId }) => parentTaskId));
  const read = tasks.filter(
    ({ taskType, status, parentTaskId }) =>
      taskType === SOURCE_READING && status === "Completed" && !unfinished.has(parentTaskId),
  );
  for (const task of new Map(read.map((one) => [one.parentTaskId, one])).values()) {
    const { label } = (await razor.log.findGroup(task.parentTaskId ?? "")) ?? task;
    const run = (): void => attempt(workbench, () => openPlanOf(workbench, task));
    shell.notify(dialog.planReady(label), { label: dialog.showPlan, run });
  }
};
