import type { Razor } from "../core/engine/razor";
import { ProblemError } from "../core/ports/problem";
import type { Job } from "../core/queue/job";
import type { TaskRecord } from "../core/queue/task";

/** The first type of task in a job that uses a model. */
export const paidTypeIn = (
  { modelTaskTypes }: Razor,
  { requests, sequels = [] }: Job,
): string | undefined =>
  [...requests.map(({ taskType }) => taskType), ...sequels].find((type) =>
    modelTaskTypes.includes(type),
  );

/** Starts a job with no preview, which only one that uses no model may do. Others go through `useOffer`. */
export async function startFree(razor: Razor, job: Job): Promise<TaskRecord[]> {
  const paid = paidTypeIn(razor, job);
  if (paid) throw new Error(`${paid} uses a model, so its cost must be shown first`);
  return razor.jobs.start(job);
}

/** Waits for these tasks, but not their sequels, and throws what stopped one. */
export async function untilDone(
  { queue, log }: Razor,
  started: readonly TaskRecord[],
): Promise<TaskRecord[]> {
  const ids = started.map(({ taskId }) => taskId);
  await queue.until(({ taskId }) => ids.includes(taskId));
  const tasks = await log.getAll(ids);
  const reason = tasks.find((task) => task.reason)?.reason;
  if (reason) throw new ProblemError(reason);
  return tasks;
}

export const runToEnd = async (razor: Razor, job: Job): Promise<TaskRecord[]> =>
  untilDone(razor, await startFree(razor, job));
