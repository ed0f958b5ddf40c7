import { coalesce } from "../../../core/storage/coalesce";
import { listOf } from "../../../core/words/format";
import { attempt } from "../../../workbench/attempt";
import type { Views } from "../../../workbench/feature";
import { sidebarWords } from "../../../workbench/words";
import { Forge } from "../forge";
import { WORKFLOW_RUN } from "../step-models";
import { forgeWords, workflowName } from "../words";
import type { SavedWorkflow } from "../workflow-library";
import { openRun } from "./run-dialog";

export const ICON = "workflow";

/** Keeps a palette command for each saved workflow. It runs on the selection, or else on the note. */
const start: Views["start"] = (workbench) => {
  const { razor, shell, words } = workbench;
  const say = forgeWords(words);
  const removers = new Map<string, () => void>();
  const add = (saved: SavedWorkflow): (() => void) =>
    shell.addToPalette({
      id: `workflow-${saved.id}`,
      title: say.ui.runIt(workflowName(saved, say)),
      icon: ICON,
      offer() {
        const path = shell.activeNote();
        return (
          path !== null &&
          (() => openRun(workbench, saved.id, [path], shell.selection() || undefined))
        );
      },
    });
  const update = coalesce(async () => {
    const all = await razor.get(Forge).library.all();
    for (const [id, remove] of removers)
      if (!all.some((saved) => saved.id === id) && removers.delete(id)) remove();
    for (const saved of all) if (!removers.has(saved.id)) removers.set(saved.id, add(saved));
  });
  attempt(workbench, update);
  const stop = razor.subscribe((topic) => {
    if (topic === "forge" || topic === "settings") attempt(workbench, update);
  });
  return [stop];
};

/** A run that wrote has been through the user's review already. */
const announce: Views["announce"] = async ({ razor, shell, words }, tasks) => {
  const { ui, outcomes } = forgeWords(words);
  const show = { label: ui.show, run: () => shell.revealSidebar("forge") };
  const done = tasks.filter(({ status }) => status === "Completed");
  for (const { taskId } of done.filter(({ action }) => action === "forge-package")) {
    const state = await razor.get(Forge).stateAfter(taskId);
    shell.notify(state?.stop_reason === "success" ? ui.forged : ui.fellShort, show);
  }
  const ended: string[] = [];
  for (const { taskId, taskType, label, paths } of done) {
    const run =
      taskType === WORKFLOW_RUN && paths.length === 0 && (await razor.get(Forge).reportOf(taskId));
    if (run) ended.push(ui.ended(label, outcomes[run.outcome]));
  }
  if (ended.length > 0) shell.notify(listOf(ended, "\n"), show);
};

const fixFor: Views["fixFor"] = ({ shell, words }, { code }) =>
  code === "workflow-needs-evidence"
    ? { label: sidebarWords(words).openSettings, run: () => shell.openSettings() }
    : null;

export const views = { start, announce, fixFor };
