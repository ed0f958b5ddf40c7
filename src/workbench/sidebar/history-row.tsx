import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Language } from "../../core/ports/language";
import type { TaskRecord, TaskStatus } from "../../core/queue/task";
import { UNDO_EXECUTION } from "../../core/queue/undo-task";
import { attempt } from "../attempt";
import { KeyDecisions, TaskAccount } from "../budget/task-account";
import { askFirst } from "../confirmation";
import { IconButton } from "../controls";
import { viewsOf } from "../feature";
import { useLoaded } from "../hooks";
import { Paged } from "../paged";
import { ChangeDiff } from "../review/change-diff";
import { sidebarWords, useWords } from "../words";
import { useWorkbench } from "../workbench";
import type { HistoryItem } from "./history-reader";
import { Fold } from "./parts";
import { FixableProblem } from "./problem-fix";

/** The ids of the tasks whose undo is queued. */
type Undoing = ReadonlySet<string>;

/** A record read during an undo may outlive that undo, so the queue has the last word. */
function statusOf({ taskId, status }: TaskRecord, undoing: Undoing): TaskStatus {
  if (undoing.has(taskId)) return "UndoPending";
  return status === "UndoPending" ? "Completed" : status;
}

/** The time of day for today, and the date otherwise. */
function whenOf({ completedAt, createdAt }: TaskRecord, language: Language): string {
  const date = new Date(completedAt ?? createdAt);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString(language, { timeStyle: "short" })
    : date.toLocaleDateString(language, { dateStyle: "medium" });
}

/** Explaining a group reads all its traces, so a large one waits to be opened. */
const MOST_TEASED = 30;

const kilobytes = (bytes: number): string => `${Math.ceil(bytes / 1000)} kB`;

/** A task, or a group that opens to its tasks. */
export function HistoryRow({
  item: { id, tasks },
  undoing,
}: Readonly<{ item: HistoryItem; undoing: Undoing }>): VNode {
  const { razor, words } = useWorkbench();
  const { history: say } = useWords(sidebarWords);
  const [latest] = tasks;
  const { value } = useLoaded(async () => ({ group: await razor.log.findGroup(id) }), [id, latest]);
  const group = value?.group;
  const label = group?.label ?? latest.label;
  const size = group?.childTaskIds.length ?? 1;
  const steps = [...new Set(tasks.map((task) => words.task(task)).reverse())];
  const isOneNote = (group?.chains ?? 1) === 1 || latest.taskType === UNDO_EXECUTION;
  const what = isOneNote ? steps.join(", ") : say.tasks(size);
  const isTeased = group !== undefined && size <= MOST_TEASED;
  return (
    <Fold
      head={<Head title={label} what={what} tasks={tasks} undoing={undoing} />}
      aside={<UndoButton id={id} label={label} tasks={tasks} undoing={undoing} />}
      teaser={isTeased && <KeyDecisions id={id} version={latest} />}
    >
      <TaskAccount id={id} label={label} version={latest} />
      {size === 1 ? (
        <TaskDetail task={latest} />
      ) : (
        <Paged items={tasks}>
          {(task) => <MemberRow key={task.taskId} task={task} undoing={undoing} />}
        </Paged>
      )}
    </Fold>
  );
}

function MemberRow({ task, undoing }: Readonly<{ task: TaskRecord; undoing: Undoing }>): VNode {
  const { taskId, label } = task;
  const what = useWorkbench().words.task(task);
  return (
    <Fold
      head={<Head title={label} what={what} tasks={[task]} undoing={undoing} />}
      aside={
        <UndoButton id={taskId} label={`${what}: ${label}`} tasks={[task]} undoing={undoing} />
      }
    >
      <TaskAccount id={taskId} label={label} version={task} />
      <TaskDetail task={task} />
    </Fold>
  );
}

type OfTasks = Readonly<{ tasks: HistoryItem["tasks"]; undoing: Undoing }>;

function Head({
  title,
  what,
  tasks,
  undoing,
}: OfTasks & Readonly<{ title: string; what: string }>): VNode {
  const { words } = useWorkbench();
  const { history: say } = useWords(sidebarWords);
  const [latest] = tasks;
  const when = useMemo(() => whenOf(latest, words.language), [latest]);
  const endings = new Set(
    tasks.flatMap((task) => {
      const status = statusOf(task, undoing);
      if (task.reason?.code === "cancelled") return say.cancelled;
      if (status === "Reverted" && task.spared) return words.partlyUndone;
      return status === "Completed" ? [] : words.statuses[status];
    }),
  );
  return (
    <span class="razor-grow">
      <span class="razor-row">
        <span class="razor-grow razor-clip" title={title}>
          {title}
        </span>
        <span class="razor-figure">{when}</span>
      </span>
      <span class="razor-row razor-muted">
        <span class="razor-clip">{what}</span>
        {[...endings].map((ending) => (
          <span key={ending} class="razor-ending" data-failed={ending === words.statuses.Failed}>
            {ending}
          </span>
        ))}
      </span>
    </span>
  );
}

/** Taking back an undo is a redo. A group of several notes is undone only after a question. */
function UndoButton({
  id,
  label,
  tasks,
  undoing,
}: OfTasks & Readonly<{ id: string; label: string }>): VNode {
  const workbench = useWorkbench();
  const { razor, words } = workbench;
  const { history: say } = useWords(sidebarWords);
  const writer = tasks.find((task) => task.undoPointer !== null && !undoing.has(task.taskId));
  if (!writer) return <span class="razor-no-button" />;

  const isRedo = writer.action === "undo";
  async function takeBack(): Promise<void> {
    const work = (): Promise<unknown> => razor.undo.byId(id);
    const notes = (await razor.log.findGroup(id))?.chains ?? 1;
    if (notes === 1 || writer?.taskType === UNDO_EXECUTION) await work();
    else
      askFirst(workbench, {
        title: say.undoGroup,
        body: say.undoGroupEffect(label),
        yes: words.tasks.undo,
        work,
      });
  }
  return (
    <IconButton
      icon={isRedo ? "redo-2" : "undo-2"}
      label={(isRedo ? say.redo : say.undo)(label)}
      onPress={() => attempt(workbench, takeBack)}
    />
  );
}

function TaskDetail({ task }: Readonly<{ task: TaskRecord }>): VNode | null {
  const workbench = useWorkbench();
  const { razor, words, shell } = workbench;
  const { history: say } = useWords(sidebarWords);
  const { reason, status, undoPointer } = task;
  const { value, problem } = useLoaded(
    async () => ({
      bytes: await razor.log.snapshotSize(task),
      changes: undoPointer === null ? null : await razor.log.changesOf(task),
    }),
    [undoPointer],
  );
  const spared = task.spared && words.spared(task.spared);
  const note = (text: string): VNode => <div class="razor-muted">{text}</div>;
  if (status === "Reverted") return note(spared ?? say.wasUndone);
  if (undoPointer === null) {
    if (reason) return note(words.problem(reason));
    const results = viewsOf(workbench, "result").map((resultOf) => resultOf(task));
    return results.find(Boolean) ?? note(say.wroteNothing);
  }
  if (!value) return <FixableProblem problem={problem} />;
  const { bytes, changes } = value;
  if (bytes === null || !changes) return note(say.expired);
  const diff = (): VNode => <ChangeDiff files={changes.files} />;
  const enlarge = (): void =>
    shell.openDialog({ title: `${words.task(task)}: ${task.label}`, wide: true, content: diff });
  return (
    <>
      {spared && note(spared)}
      <div class="razor-row">
        <span class="razor-grow razor-muted">{say.snapshot(kilobytes(bytes))}</span>
        <IconButton icon="maximize-2" label={say.enlarge} onPress={enlarge} />
      </div>
      {diff()}
    </>
  );
}
