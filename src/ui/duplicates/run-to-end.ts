import type { Razor } from "../../app/razor";
import { ProblemError } from "../../ports/problem";
import type { Job } from "../../queue/job";

/** For a job that needs no model: waits for it, and throws what stopped it. */
export async function runToEnd({ jobs, log }: Razor, job: Job): Promise<void> {
  const tasks = await log.settle(await jobs.start(job));
  const reason = tasks.find((task) => task.reason)?.reason;
  if (reason) throw new ProblemError(reason);
}
