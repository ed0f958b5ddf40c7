import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useSignal, type Signal } from "@preact/signals";
import { actionIdOf, type TaskRecord } from "../../core/queue/task";
import { UNDO_EXECUTION } from "../../core/queue/undo-task";
import { attempt } from "../attempt";
import { Icon, IconButton, NoteLink, StateChip } from "../controls";
import { useLoaded } from "../hooks";
import { Paged } from "../paged";
import { sidebarWords, useWords } from "../words";
import { useWorkbench } from "../workbench";
import { Section } from "./parts";

const KEPT = 50;

/** The latest task on each note since the sidebar opened, newest first. */
export type JustFinished = Signal<readonly TaskRecord[]>;

/** Kept apart from the panel, so that it outlasts a look at another. It reads no file. */
export function useJustFinished(): JustFinished {
  const { razor } = useWorkbench();
  const finished = useSignal<readonly TaskRecord[]>([]);
  useEffect(() => {
    async function note(task: TaskRecord): Promise<void> {
      const { status, parentTaskId, targetId, undoPointer } = task;
      if (status !== "Completed") return;
      // A concept of a list that turns out to have a note writes nothing, and must not just vanish.
      const isListed = undoPointer === null && parentTaskId !== null;
      const paths = isListed ? await razor.log.notesMetBy(task.taskId) : task.paths;
      if (undoPointer === null && paths.length === 0) return;
      const others = finished.peek().filter((other) => other.targetId !== targetId);
      finished.value = [{ ...task, paths }, ...others].slice(0, KEPT);
    }
    // The history has it all the same.
    return razor.log.onFinished((task) => void note(task).catch(() => undefined));
  }, []);
  return finished;
}

export function FinishedNotes({
  finished,
  live,
}: Readonly<{ finished: JustFinished; live: readonly TaskRecord[] }>): VNode | null {
  const { queue: say } = useWords(sidebarWords);
  const nextOn = new Map(live.map((task) => [task.targetId, task.taskType]));
  // A note with work to come is shown as that work. During an undo its row stays, and keeps the focus.
  const tasks = finished.value.filter(
    ({ targetId }) => (nextOn.get(targetId) ?? UNDO_EXECUTION) === UNDO_EXECUTION,
  );
  if (tasks.length === 0) return null;
  return (
    <Section
      title={say.finished}
      aside={
        <IconButton icon="check-check" label={say.clear} onPress={() => (finished.value = [])} />
      }
    >
      <Paged items={tasks} first={8}>
        {(task) => (
          <FinishedNote key={task.targetId} task={task} isBusy={nextOn.has(task.targetId)} />
        )}
      </Paged>
    </Section>
  );
}

function FinishedNote({ task, isBusy }: Readonly<{ task: TaskRecord; isBusy: boolean }>): VNode {
  const workbench = useWorkbench();
  const { razor, words } = workbench;
  const { queue: say, history } = useWords(sidebarWords);
  const { label, targetId, paths, nodeState, undoPointer } = task;
  const isUndone = task.action === "undo";

  // Followed by its id, since the user may rename it.
  const { value: path } = useLoaded(
    async () => {
      const index = await razor.catalog.index();
      const [written = ""] = paths;
      if (written.endsWith(".canvas")) return isUndone ? undefined : written;
      return (index.withId(targetId)[0] ?? (isUndone ? undefined : index.at(written)))?.path;
    },
    [task],
    ["notes"],
  );

  let outcome = `${words.task(task)} · ${words.statuses.Completed}`;
  if (isUndone) outcome = words.statuses.Reverted;
  if (undoPointer === null) outcome = say.existed;
  if (isBusy) outcome = words.statuses.UndoPending;
  const takeBack = (): void => {
    if (!isBusy) attempt(workbench, () => razor.undo.byId(actionIdOf(task), targetId));
  };
  return (
    <li class="razor-item" data-status={isUndone ? "Reverted" : "Completed"}>
      <Icon name={isUndone ? "undo-2" : "check"} />
      <div class="razor-grow">
        {path ? <NoteLink path={path}>{undoPointer === null ? undefined : label}</NoteLink> : label}
        <div class="razor-muted">{outcome}</div>
      </div>
      {nodeState && !isUndone && <StateChip state={nodeState} />}
      {undoPointer !== null && (
        <IconButton
          icon={isUndone ? "redo-2" : "undo-2"}
          label={(isUndone ? history.redo : history.undo)(label)}
          onPress={takeBack}
        />
      )}
    </li>
  );
}
