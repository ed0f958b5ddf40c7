import { ProblemError } from "../../../core/ports/problem";
import type { Job } from "../../../core/queue/job";
import { startFree } from "../../../workbench/free-job";
import type { Workbench } from "../../../workbench/workbench";

/** For a job of one task that is free and instant. Throws whatever stops it. */
export async function finish({ razor }: Workbench, job: Job): Promise<void> {
  const [task] = await razor.log.settle(await startFree(razor, job));
  if (task?.reason) throw new ProblemError(task.reason);
}

/** Creates whichever of the map and principles notes is missing, and opens the principles. */
export async function openGuideNotes(workbench: Workbench): Promise<void> {
  const { razor, shell } = workbench;
  await finish(workbench, razor.consistency.scaffold());
  const { principles } = await razor.consistency.guides();
  if (principles) shell.openNote(principles);
}
