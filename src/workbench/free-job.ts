import type { Razor } from "../core/engine/razor";
import { ProblemError } from "../core/ports/problem";
import type { Job } from "../core/queue/job";
import type { TaskRecord } from "../core/queue/task";

/** Starts a job with no preview, which only one that uses no model may do. Others go through `useOffer`. */
export async function startFree({ jobs, modelTaskTypes }: Razor, job: Job): Promise<TaskRecord[]> {
  const types = [...job.requests.map(({ taskType }) => taskType), ...(job.sequels ?? [])];
  const paid = types.find((type) => modelTaskTypes.includes(type));
  if (paid) throw new Error(`${paid} uses a model, so its cost must be shown first`);
  return jobs.start(job);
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
