import { debounce, Notice, type Plugin } from "obsidian";
import { ADOPTION } from "../../features/authoring/adoption-task";
import { CONTENT_SYNTHESIS } from "../../features/authoring/content-task";
import { METADATA_SYNTHESIS } from "../../features/authoring/metadata-task";
import { REVISION, TEXT_REVISION } from "../../features/authoring/revision/task";
import { WORKFLOW_RUN } from "../../features/forge/parts";
import { editorWords } from "../../i18n/editor-words";
import { forgeWords } from "../../features/forge/words/index";
import { listOf } from "../../core/words/format";
import { isHeld, type TaskRecord } from "../../core/queue/task";
import { attempt } from "../../workbench/attempt";
import { openHeldTask } from "../../workbench/review/open-held-task";
import type { Workbench } from "../../workbench/workbench";
import { countVerdicts } from "../../features/facts/finding";
import { FACT_VERIFICATION } from "../../features/facts/parts";

/** Longer than the gap between one task and the next. */
const LULL_MS = 500;
/** Time to read a notice and reach its button. */
const SHOWN_MS = 10_000;

export function showNotice(text: string, button: string, onPress: () => void): void {
  const content = createFragment((fragment) => {
    fragment.createDiv({ text });
    fragment.createEl("button", { cls: "razor-notice-action", text: button }).onclick = onPress;
  });
  new Notice(content, SHOWN_MS);
}

/** Tells how the tasks ended once none is running, so that a batch gets one notice of each kind. */
export function announceTasks(plugin: Plugin, workbench: Workbench): void {
  const { queue, log, notes } = workbench.razor;
  const ran = new Set<string>();
  const running = (): TaskRecord[] =>
    queue.view().tasks.filter(({ status }) => status === "Running");

  const report = async (): Promise<void> => {
    if (running().length > 0) return;
    const taskIds = [...ran];
    ran.clear();
    const tasks = await log.getAll(taskIds);
    // The badge tells of the note that the user is in, and a notice would cover its buttons.
    const active = (await notes.index()).at(workbench.shell.activeNote() ?? "");
    const inSight = active?.node?.nodeId ?? active?.path;
    announceObstacles(
      workbench,
      tasks.filter(({ targetId }) => targetId !== inSight),
    );
    await announceWorkflows(workbench, tasks);
    await announceFacts(
      workbench,
      tasks.filter(({ targetId }) => targetId !== inSight),
    );
    await announceResults(
      workbench,
      tasks.filter(({ status }) => status === "Completed"),
    );
  };
  const reportAfterLull = debounce(() => attempt(workbench, report), LULL_MS, true);

  plugin.register(() => reportAfterLull.cancel());
  plugin.register(
    queue.subscribe(() => {
      for (const { taskId } of running()) ran.add(taskId);
      if (ran.size > 0) reportAfterLull();
    }),
  );
}

const labelsOf = (tasks: readonly TaskRecord[]): string[] => [
  ...new Set(tasks.map(({ label }) => label)),
];

function announceObstacles(workbench: Workbench, tasks: readonly TaskRecord[]): void {
  const { shell, words } = workbench;
  const { notices, shortActions } = editorWords(words);
  const showQueue = (): void => shell.revealSidebar("queue");

  const stopped = tasks.filter(
    ({ status, reason }) =>
      (status === "Failed" && reason?.code !== "cancelled") ||
      reason?.code === "credit-exhausted" ||
      reason?.code === "budget-exceeded" ||
      reason?.code === "count-not-kept",
  );
  const reason = stopped[0]?.reason;
  if (reason)
    showNotice(notices.failed(labelsOf(stopped), words.problem(reason)), notices.show, showQueue);

  const held = tasks.filter(isHeld);
  const [first, second] = held;
  if (!first) return;
  const answer = second ? showQueue : () => openHeldTask(workbench, first);
  showNotice(notices.held(labelsOf(held)), shortActions.review, answer);
}

/** A run that wrote has been through the user's review already. */
async function announceWorkflows(
  { razor, shell, words }: Workbench,
  tasks: readonly TaskRecord[],
): Promise<void> {
  const { ui, outcomes } = forgeWords(words);
  const show = (): void => shell.revealSidebar("forge");
  const done = tasks.filter(({ status }) => status === "Completed");
  if (done.some(({ action }) => action === "forge-package")) showNotice(ui.forged, ui.show, show);
  const ended: string[] = [];
  for (const { taskId, taskType, label, paths } of done) {
    const run =
      taskType === WORKFLOW_RUN && paths.length === 0 && (await razor.forge.reportOf(taskId));
    if (run) ended.push(ui.ended(label, outcomes[run.outcome]));
  }
  if (ended.length > 0) showNotice(listOf(ended, "\n"), ui.show, show);
}

async function announceFacts(
  { razor, shell, words }: Workbench,
  tasks: readonly TaskRecord[],
): Promise<void> {
  const checked = tasks.findLast(
    ({ taskType, status }) => taskType === FACT_VERIFICATION && status === "Completed",
  );
  const report = checked && (await razor.facts.reportOf(checked.taskId));
  if (!report) return;
  showNotice(
    `${checked.label}: ${words.factCounts(countVerdicts(report.claims))}`,
    editorWords(words).notices.show,
    () => {
      if (checked.paths[0]) shell.openNote(checked.paths[0]);
      shell.revealSidebar("facts");
    },
  );
}

async function announceResults(
  { razor, shell, words }: Workbench,
  done: readonly TaskRecord[],
): Promise<void> {
  const { notices } = editorWords(words);
  const ofType = (...types: string[]): TaskRecord[] =>
    done.filter(({ taskType, action }) => types.includes(taskType) && action === null);

  const adopted = ofType(ADOPTION).length;
  if (adopted > 0) shell.notify(notices.adopted(adopted));
  const unchanged = ofType(REVISION, TEXT_REVISION).filter(({ paths }) => paths.length === 0);
  if (unchanged.length > 0) shell.notify(notices.unchanged(labelsOf(unchanged)));

  const unfinished = new Set(razor.queue.view().tasks.map(({ targetId }) => targetId));
  const written = ofType(METADATA_SYNTHESIS, CONTENT_SYNTHESIS).map(({ targetId }) => targetId);
  const index = await razor.notes.index();
  const ready = [...new Set(written)]
    .flatMap((nodeId) => (unfinished.has(nodeId) ? [] : index.withId(nodeId)))
    // The user has just watched that one appear.
    .filter(({ path }) => path !== shell.activeNote());
  const [first, second] = ready;
  if (!first) return;
  const text = notices.ready(ready.map(({ name }) => name));
  if (second) showNotice(text, notices.show, () => shell.revealSidebar("history"));
  else showNotice(text, notices.open, () => shell.openNote(first.path));
}
