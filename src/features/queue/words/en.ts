import { MAX_CONCURRENCY } from "../../../core/queue/queue-state";
import { counted } from "../../../core/words/format";

const task = "the id of a task or a group";

export const en = {
  commands: {
    queue: { about: "show and steer unfinished tasks" },
    "queue list": { about: "show the queue" },
    "queue run": { about: "resume the queue, or just these tasks or groups" },
    "queue retry": { about: "retry every failed task, or just these", task },
    "queue cancel": { about: "cancel these tasks or groups, or after a question all", task },
    "queue pause": { about: "pause the queue, or just these tasks or groups" },
    "queue priority": { about: "give tasks another priority" },
    "queue move": { about: "put a task before another, or last" },
    "queue concurrency": { about: "set how many tasks run at once", n: `1-${MAX_CONCURRENCY}` },
    "queue review": {
      about: "show a proposal or an overlap, and accept all or part of a proposal",
      accept: "all, none, or hunk numbers such as 1,3",
    },
    "queue resolve": {
      about: "answer a task that overlaps your own edits",
      keep: "where they overlap keep your text (mine), or the task's and archive yours (task)",
    },
  },
  actions: {
    "open-sidebar": { title: "Open sidebar" },
    review: { title: "Review proposed changes", short: "Review" },
    "review-next": { title: "Answer the next waiting task" },
    "pause-queue": { title: "Pause queue" },
    "resume-queue": { title: "Resume queue" },
  },
  paused: "Queue paused",
  resumed: "Queue resumed",
  empty: "The queue is empty.",
  concurrency: (tasks: number) => `Up to ${counted(tasks, "task")} at once.`,
  cancelAll: (tasks: number) => `Cancel ${counted(tasks, "task")}?`,
};
