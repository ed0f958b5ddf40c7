declare module "../../core/ports/problem" {
  interface ProblemKinds {
    "no-notes-in-folder": { folder: string };
    "folder-not-searched": { folder: string };
    /** The task asked no question, or has not completed. */
    "not-an-answer": { taskId: string };
    /** A note that the answer drew on is no longer at `path`. */
    "answer-outdated": { path: string };
    /** A note that the answer drew on is excluded now, or may be. */
    "answer-withheld": { taskId: string };
    "nothing-to-save": { taskId: string };
  }
}

export {};
