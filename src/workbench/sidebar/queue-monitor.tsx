import type { VNode } from "preact";
import { actionIdOf, isHeld, type TaskRecord } from "../../core/queue/task";
import type { QueueView } from "../../core/queue/task-queue";
import { menuEntries } from "../actions";
import { attempt } from "../attempt";
import { askFirst } from "../confirmation";
import { Callout, IconButton } from "../controls";
import { Choose } from "../dialogs/fields";
import { useLoaded } from "../hooks";
import { Paged } from "../paged";
import { sidebarWords, useWords } from "../words";
import { useWorkbench } from "../workbench";
import { FinishedNotes, type JustFinished } from "./just-finished";
import { Bar, Empty, Section } from "./parts";
import { FixableProblem, FixButton } from "./problem-fix";
import { idsOf, layOut, tallyOf, type LiveGroup, type Stoppage } from "./queue-layout";
import { TaskRow } from "./task-row";
import { UpNext } from "./up-next";

const GATHER_MS = 80;
const CONCURRENCIES = [1, 2, 3, 4, 6, 8, 16];

export function useQueueView(): QueueView {
  const { queue } = useWorkbench().razor;
  return useLoaded(() => queue.view(), [], ["queue"], GATHER_MS).value ?? queue.view();
}

/** What is going on, what waits and why, and what has just been written. */
export function QueueMonitor({ finished }: Readonly<{ finished: JustFinished }>): VNode {
  const { queue: say } = useWords(sidebarWords);
  const view = useQueueView();
  const { held, failures, running, upNext, groups } = layOut(view);
  const row = (task: TaskRecord): VNode => <TaskRow key={task.taskId} task={task} />;
  return (
    <>
      <QueueBar view={view} />
      <Standstill view={view} upNext={upNext} />
      {held.length + failures.length > 0 && (
        <Section title={say.needsYou}>
          <Paged items={held} first={5}>
            {row}
          </Paged>
          <Paged items={failures} first={5}>
            {(stoppage) => <Failure key={stoppage.tasks[0]?.taskId} {...stoppage} />}
          </Paged>
        </Section>
      )}
      {running.length + groups.length > 0 && (
        <Section title={say.inProgress}>
          <Paged items={groups} first={3}>
            {(live) => <GroupRow key={live.group.groupId} {...live} />}
          </Paged>
          <Paged items={running}>{row}</Paged>
        </Section>
      )}
      {upNext.length > 0 && (
        <Section title={say.upNext}>
          <UpNext tasks={upNext} running={running} isPaused={view.pause !== null} />
        </Section>
      )}
      <FinishedNotes finished={finished} live={view.tasks} />
      {view.tasks.length === 0 && finished.value.length === 0 && (
        <Empty icon="inbox" title={say.empty} hint={say.emptyHint} />
      )}
    </>
  );
}

/** The queue in one line. */
export function QueueTally({ view }: Readonly<{ view: QueueView }>): VNode {
  const { queue: say } = useWords(sidebarWords);
  const counts = tallyOf(view);
  const parts = (["running", "waiting", "paused", "held", "failed"] as const)
    .filter((kind) => counts[kind] > 0)
    .map((kind) => say[kind](counts[kind]));
  return <span class="razor-grow razor-muted">{parts.join(" · ") || say.idle}</span>;
}

function QueueBar({ view }: Readonly<{ view: QueueView }>): VNode {
  const workbench = useWorkbench();
  const { queue } = workbench.razor;
  const { queue: say } = useWords(sidebarWords);
  const { tasks, pause, maxConcurrency } = view;
  const counts = [...new Set([...CONCURRENCIES, maxConcurrency])].sort((a, b) => a - b);
  const cancelAll = (): void => {
    const asked = new Set(tasks.map(actionIdOf));
    askFirst(workbench, {
      title: say.cancelQuestion(tasks.length),
      body: say.cancelEffect,
      yes: say.cancelAll,
      no: say.keep,
      // Some may have finished, and been followed by sequels, while the question was open.
      work: () =>
        queue.cancel(idsOf(queue.view().tasks.filter((task) => asked.has(actionIdOf(task))))),
    });
  };
  return (
    <div class="razor-row razor-toolbar">
      <QueueTally view={view} />
      <Choose
        class="razor-select"
        label={say.concurrency}
        value={maxConcurrency}
        choices={counts}
        names={Object.fromEntries(counts.map((count) => [count, say.atOnce(count)]))}
        onChoose={(count) => attempt(workbench, () => queue.setMaxConcurrency(count))}
      />
      <IconButton
        icon={pause ? "play" : "pause"}
        label={pause ? say.resumeAll : say.pauseAll}
        onPress={() => attempt(workbench, () => (pause ? queue.resumeAll() : queue.pauseAll()))}
      />
      <IconButton
        icon="list-x"
        label={say.cancelAll}
        disabled={tasks.length === 0}
        onPress={cancelAll}
      />
    </div>
  );
}

/** Why nothing moves, when that concerns the queue and not one task. */
function Standstill({
  view: { pause },
  upNext,
}: Readonly<{ view: QueueView; upNext: readonly TaskRecord[] }>): VNode | null {
  const { queue } = useWorkbench().razor;
  const { queue: say } = useWords(sidebarWords);
  const resume = <FixButton class="mod-cta" label={say.resume} run={() => queue.resumeAll()} />;
  if (pause && pause.code !== "paused-by-user")
    return <FixableProblem problem={pause}>{resume}</FixableProblem>;
  const cap = upNext.find(({ reason }) => reason?.code === "budget-exceeded")?.reason;
  if (cap) return <FixableProblem problem={cap}>{resume}</FixableProblem>;
  const interrupted = upNext.filter(({ reason }) => reason?.code === "interrupted").length;
  if (!pause && interrupted === 0) return null;
  return (
    <Callout tone="info">
      {pause ? say.isPaused : say.interrupted(interrupted)}
      <div class="razor-fixes">{resume}</div>
    </Callout>
  );
}

function Failure({ problem, tasks }: Stoppage): VNode {
  const { queue } = useWorkbench().razor;
  const { queue: say } = useWords(sidebarWords);
  const retry = tasks.length > 1 ? say.retryMany(tasks.length) : say.retry;
  return (
    <li class="razor-failure">
      <Paged items={tasks} first={3}>
        {(task) => <TaskRow key={task.taskId} task={task} />}
      </Paged>
      <FixableProblem problem={problem}>
        <FixButton label={retry} run={() => queue.resume(idsOf(tasks))} />
        <FixButton label={say.dismiss} run={() => queue.cancel(idsOf(tasks))} />
      </FixableProblem>
    </li>
  );
}

function GroupRow({ group: { groupId, label, chains }, tasks }: LiveGroup): VNode {
  const workbench = useWorkbench();
  const { queue } = workbench.razor;
  const { queue: say, cancel } = useWords(sidebarWords);
  const done = Math.max(0, chains - tasks.length);
  // Looked up when chosen: the group goes on while its menu is open.
  const members = (): TaskRecord[] =>
    queue.view().tasks.filter((task) => task.parentTaskId === groupId);
  const entry = menuEntries(workbench);
  const entries = [
    entry(say.pause, "pause", () => queue.pause(idsOf(members()))),
    entry(say.resume, "play", () => queue.resume(idsOf(members().filter((task) => !isHeld(task))))),
    entry(cancel, "x", () => queue.cancel(idsOf(members()))),
  ];
  return (
    <li class="razor-item razor-group">
      <div class="razor-grow">
        <div class="razor-row">
          <span class="razor-grow razor-clip" title={label}>
            {label}
          </span>
          <span class="razor-figure">{say.progress(done, chains)}</span>
        </div>
        <Bar share={done / chains} />
      </div>
      <IconButton
        icon="more-horizontal"
        label={say.actions(label)}
        onPress={(button) => workbench.shell.showMenu(button, entries)}
      />
    </li>
  );
}
