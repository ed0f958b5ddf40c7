import type { Views } from "../../../workbench/feature";
import { editorWords } from "../../../workbench/words";
import { FactChecker } from "../fact-checker";
import { countVerdicts, FACT_VERIFICATION } from "../finding";
import { factWords } from "../words";

/** Tells the counts of the last check, unless its note's badge shows them. */
export const announceFacts: Views["announce"] = async (
  { razor, shell, words },
  tasks,
  isInSight,
) => {
  const checked = tasks.findLast(
    (task) =>
      task.taskType === FACT_VERIFICATION && task.status === "Completed" && !isInSight(task),
  );
  const report = checked && (await razor.get(FactChecker).reportOf(checked.taskId));
  if (!report) return;
  shell.notify(`${checked.label}: ${factWords(words).counts(countVerdicts(report.claims))}`, {
    label: editorWords(words).notices.show,
    run() {
      if (checked.paths[0]) shell.openNote(checked.paths[0]);
      shell.revealSidebar("facts");
    },
  });
};
