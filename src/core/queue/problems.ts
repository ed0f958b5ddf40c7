import type { NoFacts } from "../ports/problem";
import type { CheckResult } from "./task-handler";

declare module "../ports/problem" {
  interface ProblemKinds {
    "paused-by-user": NoFacts;
    /** The process that was running the task ended. */
    interrupted: NoFacts;
    cancelled: NoFacts;
    /**
     * Only a person may accept a proposal that `loses` text or a fact, or `changesCode`. `verdict` is its
     * check's, if it had one.
     */
    "review-needed": {
      loses: boolean;
      changesCode?: boolean;
      verdict?: CheckResult | undefined;
      isOverruled?: boolean;
    };
    "check-not-failed": { taskId: string };
    /** The body for `path` would be locked with `others`, the closest first. */
    "likely-duplicate": { path: string; others: string[] };
    "body-held": { taskId: string; name: string };
    "queue-full": { limit: number };
    "task-not-found": { taskId: string };
    "task-not-held": { taskId: string };
    "review-indivisible": NoFacts;
    "part-strands-link": { path: string; link: string };
    "unknown-task-type": { taskType: string };
    "not-undoable": { taskId: string };
    "nothing-to-undo": NoFacts;
    "nothing-to-redo": NoFacts;
  }
}
