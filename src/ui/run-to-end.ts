import type { Razor } from "../app/razor";
import { ProblemError } from "../ports/problem";
import type { Job } from "../queue/job";
import type { TaskRecord } from "../queue/task";

/** For a job that needs no model: waits for it, but not its sequels, and throws what stopped it. */
export async function runToEnd({ jobs, queue, log }: Razor, job: Job): Promise<TaskRecord[]> {
  const ids = (await jobs.start(job)).map(({ taskId }) => taskId);
  await queue.until(({ taskId }) => ids.includes(taskId));
  const tasks = await log.getAll(ids);
  const reason = tasks.find((task) => task.reason)?.reason;
  if (reason) throw new ProblemError(reason);
  return tasks;
}
