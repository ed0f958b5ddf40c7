import type { ContextChoice } from "./context-choice";
import type { TaskRequest } from "./task";
import type { SubmitOptions } from "./task-queue";

/** Work that the user has yet to confirm. As a plain value it can be previewed before it is started. */
export interface Job extends SubmitOptions {
  readonly requests: readonly TaskRequest[];
  /** The types of the tasks that each request is expected to lead to. */
  readonly sequels?: readonly string[];
  /** Tasks that the requests will queue and that are known beforehand. They are previewed and admitted with them. */
  readonly leadsTo?: readonly TaskRequest[];
  /** Notes to follow if they are renamed meanwhile, besides the targets of its requests. */
  readonly follows?: readonly string[];
  readonly context?: ContextChoice;
}

/** The job as if all that it leads to were queued at once. */
export const wholeOf = ({ leadsTo = [], ...job }: Job): Job => ({
  ...job,
  requests: [...job.requests, ...leadsTo],
});

/** For work that is free and instant, or that the user sits waiting for. */
export const AT_ONCE = { priority: "high", runNow: true } as const satisfies SubmitOptions;
